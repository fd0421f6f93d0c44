#include "app/workbench/audit/audit_panel.h"

#include "app/lanes/server_lane.h"
#include "app/scene/overlay.h"
#include "app/scene/theme.h"
#include "app/workbench/audit/fit_dialog.h"
#include "app/workbench/widgets/labels.h"

#include <QPushButton>
#include <QVBoxLayout>

namespace sightline {

AuditPanel::AuditPanel(Session& session)
    : m_session(session)
    , m_summary(plainLabel("audit summary"))
    , m_remarks(new QuestionList(session, "Findings"))
{
    m_summary->setMargin(4);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(4, 4, 4, 0);
    column->addWidget(m_summary);
    auto* fit = new QPushButton("Fit rules or figures…");
    fit->setObjectName("fit");
    fit->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    connect(fit, &QPushButton::clicked, this, [this] { (new FitDialog(m_session, window()))->show(); });
    connect(&session, &Session::opened, fit, [fit, &session] { fit->setVisible(!session.match().claims.empty()); });
    column->addWidget(fit);
    column->addWidget(m_remarks, 1);
    setFocusProxy(m_remarks);
    connect(&session, &Session::opened, this, &AuditPanel::refresh);
    connect(&session, &Session::audited, this, &AuditPanel::refresh);
}

void AuditPanel::refresh()
{
    const Audit* audit = m_session.audit();
    if (audit == nullptr) {
        m_summary->setText("Setting the server's claims against our results…");
        return m_remarks->setRows({});
    }
    constexpr std::size_t kMostLines = 3;
    std::vector<std::string> lines = audit->causeLines();
    lines.resize(std::min(kMostLines, lines.size()));
    m_summary->setText(
        qs(fmt::format("{}{}{}", audit->summary(), lines.empty() ? "" : "\n\n", fmt::join(lines, "\n"))));

    std::vector<QuestionList::Row> rows;
    for (const auto& [finding, knockOns] : remarksOf(*audit)) {
        const auto [glyph, colour] = lookOf(finding->status);
        rows.push_back({glyphIcon(glyph, colour), finding->tick,
            fmt::format("{}: {}{}", finding->claim ? nameOf(finding->status) : "unclaimed", finding->summary,
                knockOns > 0 ? fmt::format(" ({})", counted(knockOns, "knock-on error")) : ""),
            finding->question.value_or(Question{finding->tick, kNoUnit, finding->target}), finding->shot});
    }
    m_remarks->setRows(std::move(rows));
}

} // namespace sightline
