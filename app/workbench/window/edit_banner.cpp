#include "app/workbench/window/edit_banner.h"

#include "app/scene/theme.h"
#include "app/workbench/widgets/labels.h"
#include "app/workbench/window/recent_files.h"
#include "core/foundation/inputs.h"

#include <QHBoxLayout>
#include <QPushButton>

namespace sightline {

EditBanner::EditBanner(Session& session)
{
    constexpr int kLongestText = 160;
    const Against kept = SideB::keptEdits();
    QLabel* text = plainLabel("kept edits");
    std::vector<std::string> edits = kept.settings;
    if (!kept.maps.empty())
        edits.emplace_back("changes to the map");
    const Path match = kept.editsMatch() ? SideB::matchOfKeptEdits() : Path();
    text->setText(qs(fmt::format(
                      "Edits{} were left unsaved last time: ", match.empty() ? "" : " to " + match.filename().string()))
        + qs(listed(edits)).left(kLongestText));
    auto* restore = new QPushButton("Restore");
    auto* discard = new QPushButton("Discard");
    restore->setObjectName("restore edits");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 4, 6, 4);
    row->addWidget(text, 1);
    row->addWidget(restore);
    row->addWidget(discard);

    connect(restore, &QPushButton::clicked, this, [&session, kept, match] {
        if (match.empty() || isSameFile(match, session.source().file))
            return session.sideB().choose(kept);
        const auto recent = recentSources();
        const auto known
            = std::ranges::find_if(recent, [&](const Source& source) { return isSameFile(source.file, match); });
        Source source = known != recent.end() ? *known : Source{};
        source.file = match;
        session.open(source, {}, kept);
    });
    connect(discard, &QPushButton::clicked, this, [this, &session] {
        SideB::keepEdits(session.sideB().choice(), session.source().file);
        hide();
    });
    connect(&session.sideB(), &SideB::rulesChanged, this, [this, &session, kept] {
        if (session.sideB().choice() == kept)
            hide();
    });
    if (!SideB::isUnsaved(kept))
        hide();
}

} // namespace sightline
