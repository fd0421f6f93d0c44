#include "app/workbench/audit/audit_panel.h"

#include "app/lanes/server_lane.h"
#include "app/scene/overlay.h"
#include "app/scene/theme.h"
#include "app/workbench/widgets/labels.h"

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
    constexpr std::size_t kMostCauses = 2;
    std::string text = audit->summary();
    for (std::size_t index = 0; index < std::min(kMostCauses, audit->diagnoses.size()); ++index)
        text += (index == 0 ? "\n\nLikeliest cause: " : "\nOr: ") + diagnosisWords(audit->diagnoses[index]);
    m_summary->setText(qs(text));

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
