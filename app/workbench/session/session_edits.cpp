#include "app/workbench/session/session.h"
#include "core/foundation/bytes.h"
#include "core/foundation/output_file.h"
#include "core/tools/edits/edit_log.h"
#include "core/tools/edits/scene.h"

/// What the session does with the sandbox's edits.
namespace sightline {

void Session::setSandboxOn(bool on)
{
    if (!isOpen() || isScene())
        return;
    if (on && m_viewModel->explanation) {
        const Question question = m_viewModel->explanation->question;
        seek(question.tick);
        select({question.target, question.observer});
    } else if (on && m_selection.shot) {
        select({m_selection.target, m_selection.observer});
    }
    if (on && m_selection.target != kNoUnit && !m_sandbox.chosen())
        m_sandbox.choose(Thing{Thing::Kind::Unit, match().units[m_selection.target].id});
    m_sandbox.setOn(on);
}

void Session::restage()
{
    const Opening opening{m_source, std::nullopt, {}, m_viewModel, m_sandbox.room(), m_sandbox.edits()};
    const bool sameMap = !isScene() || opening.edits.ofTheMap() == m_shownEdits;
    m_stager.submit([this, opening, sameMap, asRead = *m_asRead, scenery = m_scenery, tick = m_playhead,
                        selection = m_selection](const Progress& progress) -> std::function<void()> {
        Opened result;
        result.fresh = false;
        result.execution = std::make_shared<const Execution>(
            staged(asRead, opening.room, opening.edits), RunOptions{m_threads, progress, Purpose::Browsing});
        result.scenery = sameMap ? scenery : Scenery::of(result.execution->context(), scenery);
        result.viewModel = std::make_shared<const ViewModel>(result.execution, tick, selection);
        return [this, opening, result] {
            const UnitIndex known = context().unitCount();
            adopt(opening, result);
            selectPlacedUnit(known);
        };
    });
}

/// Against the last one, if that is its enemy, so that two clicks give a verdict.
void Session::selectPlacedUnit(UnitIndex firstNew)
{
    const UnitIndex last = context().unitCount() - 1;
    if (context().unitCount() == firstNew || m_sandbox.chosen() != Thing{Thing::Kind::Unit, match().units[last].id})
        return;
    const bool isEnemy
        = m_selection.target != kNoUnit && !m_execution->teamsAt(m_playhead).allied(m_selection.target, last);
    select(isEnemy ? Selection{m_selection.target, last} : Selection{last});
}

std::shared_ptr<const Match> Session::matchToSave() const
{
    return isScene() ? std::make_shared<const Match>(withoutUnplacedUnits(match())) : m_asRead->match;
}

std::function<std::string()> Session::editLogMaker() const
{
    return [asRead = *m_asRead, room = m_sandbox.room(),
               edits = isScene() ? m_sandbox.edits().ofTheMap() : m_sandbox.edits()] {
        const MatchContext roomy = withRoomFor(asRead, room);
        return editLogOf(*roomy.match, alteredMatch(roomy, edits));
    };
}

void Session::keepSandboxAsB()
{
    m_saver.enqueue([this, make = editLogMaker(), folder = SideB::editsFolder()](
                        const Progress&) -> std::function<void()> {
        const std::string log = make();
        const Path path = folder / ("sandbox-" + hashOf(log).substr(0, 8) + std::string(kMapLogEnding));
        std::filesystem::create_directories(folder);
        if (!std::filesystem::exists(path))
            writeText(path, log, Output::Private);
        return [this, path] {
            Against choice = m_sideB.choice();
            choice.maps.push_back(path);
            m_history.beginMacro({});
            if (isScene()) {
                Alterations units = m_sandbox.edits();
                std::erase_if(units.changes, [](const auto& entry) { return entry.first.kind != Thing::Kind::Unit; });
                std::erase_if(units.additions, [](const Alterations::Addition& addition) { return !addition.unit; });
                m_sandbox.setEdits(units);
            }
            if (!isScene())
                m_sandbox.markSaved(m_sandbox.edits());
            m_sideB.choose(choice);
            m_history.endMacro();
        };
    });
}

} // namespace sightline
