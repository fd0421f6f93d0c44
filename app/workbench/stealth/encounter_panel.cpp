#include "app/workbench/stealth/encounter_panel.h"

#include "app/scene/overlay.h"
#include "app/scene/theme.h"
#include "app/workbench/widgets/labels.h"
#include "core/tools/encounters/encounters.h"

#include <QCheckBox>
#include <QGridLayout>

namespace sightline {

EncounterPanel::EncounterPanel(Session& session)
    : m_session(session)
    , m_summary(plainLabel("encounter summary"))
    , m_unfairOnly(new QCheckBox("Unfair only"))
    , m_list(new QuestionList(session, "Encounter list"))
{
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(4, 4, 4, 0);
    grid->addWidget(m_summary, 0, 0);
    grid->addWidget(m_unfairOnly, 0, 1);
    grid->addWidget(m_list, 1, 0, 1, 2);
    grid->setColumnStretch(0, 1);
    setFocusProxy(m_list);
    connect(&session, &Session::opened, this, &EncounterPanel::refresh);
    connect(m_unfairOnly, &QCheckBox::toggled, this, &EncounterPanel::refresh);
}

void EncounterPanel::refresh()
{
    const std::vector<Encounter> encounters = encountersOf(m_session.execution());
    std::vector<QuestionList::Row> rows;
    std::size_t unfair = 0;
    for (const Encounter& encounter : encounters) {
        const bool fair = encounter.flags.empty();
        unfair += fair ? 0 : 1;
        if (!fair || !m_unfairOnly->isChecked())
            rows.push_back({fair ? glyphIcon(Glyph::Dot, theme().open) : glyphIcon(Glyph::Triangle, theme().blocked),
                encounter.from, encounterWords(encounter, m_session.context()),
                {encounter.from, encounter.guard, encounter.target}});
    }
    m_summary->setText(qs(fmt::format("{}, {} unfair.", counted(encounters.size(), "encounter"), unfair)));
    m_list->setRows(std::move(rows));
}

} // namespace sightline
