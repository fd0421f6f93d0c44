#include "app/workbench/session/side_b.h"

#include "app/scene/theme.h"
#include "core/tools/compare/headline.h"
#include "core/tools/compare/heat_map.h"

#include "core/data/rules/rule_file.h"
#include "core/foundation/inputs.h"
#include "core/tools/edits/match_edit.h"
#include <QSettings>
#include <QStandardPaths>

namespace sightline {

class SideB::Step : public QUndoCommand {
public:
    Step(SideB& side, Against after, std::string draggedKey)
        : m_side(side)
        , m_before(side.m_choice)
        , m_after(std::move(after))
        , m_draggedKey(std::move(draggedKey))
    {
    }

    void undo() override { go(m_before); }
    void redo() override { go(m_after); }
    int id() const override { return m_draggedKey.empty() ? -1 : 1; }
    bool mergeWith(const QUndoCommand* other) override
    {
        const auto* next = static_cast<const Step*>(other);
        if (next->m_draggedKey == m_draggedKey)
            m_after = next->m_after;
        return next->m_draggedKey == m_draggedKey;
    }

private:
    void go(const Against& choice)
    {
        if (const auto rules = m_side.rulesFor(choice)) {
            // Those of an earlier run stay on offer until there are new ones.
            if (isUnsaved(choice) || isUnsaved(m_side.m_choice))
                keepEdits(choice, m_side.m_source.file);
            m_side.adopt(choice, *rules);
        }
    }

    SideB& m_side;
    Against m_before;
    Against m_after;
    std::string m_draggedKey;
};

SideB::SideB(QUndoStack& history, int threads)
    : m_history(history)
    , m_threads(threads)
{
    // The last B must not stand for one that cannot be made.
    connect(&m_worker, &Worker::failed, this, [this](const QString& message) {
        m_failure = message;
        m_execution.reset();
        m_comparison = {};
        m_heatMap.reset();
        Q_EMIT executed();
        Q_EMIT rejected(message);
    });
}

Path SideB::editsFolder()
{
    return Path(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation).toStdString()) / "edits";
}

bool SideB::isUnsaved(const Against& choice)
{
    return !choice.settings.empty() || std::ranges::count(choice.maps, editsFolder(), &Path::parent_path) > 0;
}

Against SideB::keptEdits()
{
    const QSettings settings;
    Against kept{settings.value("editedRules").toString().toStdString(), {}};
    for (const QString& edit : settings.value("edits").toStringList())
        kept.settings.push_back(edit.toStdString());
    for (const QString& map : settings.value("editedMaps").toStringList())
        kept.maps.emplace_back(map.toStdString());
    return kept;
}

Path SideB::matchOfKeptEdits()
{
    return QSettings().value("editedMatch").toString().toStdString();
}

void SideB::keepEdits(const Against& choice, const Path& match)
{
    QStringList edits;
    std::ranges::transform(choice.settings, std::back_inserter(edits), QString::fromStdString);
    const bool isFile = !choice.rules.empty() && !isPreset(choice.rules);
    QSettings settings;
    settings.setValue("editedRules",
        QString::fromStdString(isFile ? std::filesystem::absolute(choice.rules).string() : choice.rules));
    settings.setValue("edits", edits);
    settings.setValue("editedMatch", match.empty() ? QString() : qs(std::filesystem::absolute(match).string()));
    QStringList maps;
    for (const Path& map : choice.maps)
        maps << QString::fromStdString(std::filesystem::absolute(map).string());
    settings.setValue("editedMaps", maps);
    settings.sync();
}

void SideB::setSideA(std::shared_ptr<const Execution> a, const Source& source, const Against& choice)
{
    // Edits of one match's map and units mean nothing to another.
    if (std::exchange(m_source, source).file != source.file) {
        m_choice = {m_choice.rules, m_choice.settings};
        std::erase_if(m_choice.settings, isUnitSetting);
    }
    m_a = std::move(a);
    m_edited.reset();
    m_execution.reset();
    m_heatMap.reset();
    m_comparison = {};
    const Against wanted = choice.given() ? choice : m_choice;
    const auto rules = rulesFor(wanted);
    adopt(rules ? wanted : Against{}, rules.value_or(m_a->rules()));
}

std::optional<Rules> SideB::rulesFor(const Against& choice)
{
    try {
        if (choice.given() && m_a->rules().spotting.schedule == ScheduleSource::Recorded)
            refuse("a comparison checks when each side's rules say; open the match without the recorded schedule");
        return choice.appliedTo(m_a->rules());
    } catch (const InputError& error) {
        const std::string_view message = error.what();
        // The user typed no flag here.
        Q_EMIT rejected(qs(error.what() + (message.starts_with("--set-b ") ? message.find(": ") + 2 : 0)));
        return std::nullopt;
    }
}

void SideB::choose(const Against& choice, const std::string& draggedKey)
{
    if (choice != m_choice && rulesFor(choice))
        m_history.push(new Step(*this, choice, draggedKey));
}

void SideB::edit(const std::string& key, const std::string& value, bool dragging)
{
    Against choice = m_choice;
    std::erase_if(choice.settings, [&](const std::string& setting) { return setting.starts_with(key + "="); });
    choice.settings.push_back(key + "=" + value);
    choose(choice, dragging ? key : "");
}

void SideB::chooseRules(const std::string& rules)
{
    Against choice = m_choice;
    choice.rules = rules;
    std::erase_if(choice.settings, std::not_fn(isUnitSetting));
    choose(choice);
}

void SideB::reload()
{
    m_edited.reset();
    if (const auto rules = rulesFor(m_choice))
        adopt(m_choice, *rules);
}

void SideB::adopt(const Against& choice, const Rules& rules)
{
    const auto ofTheMatch = [](Against part) {
        part.rules.clear();
        std::erase_if(part.settings, std::not_fn(isUnitSetting));
        return part;
    };
    if (ofTheMatch(choice) != ofTheMatch(m_choice)) {
        m_edited.reset();
        m_mapFiles = choice.maps;
    }
    const bool hadFailed = !m_failure.isEmpty();
    m_choice = choice;
    m_rules = rules;
    m_comparison.rules.clear();
    m_headline.clear();
    m_failure.clear();
    m_worker.cancel();
    if (choice.given()) {
        execute();
    } else if (std::exchange(m_execution, nullptr) || hadFailed) {
        m_comparison = {};
        m_heatMap.reset();
        Q_EMIT executed();
    }
    Q_EMIT rulesChanged();
}

void SideB::execute()
{
    m_worker.submit(
        [this, a = m_a, last = m_execution ? m_execution : m_a, rules = m_rules, choice = m_choice, source = m_source,
            known = m_edited, files = m_mapFiles](const Progress& progress) mutable -> std::function<void()> {
            if (!known) {
                const InputLog inputs;
                const std::vector<Unit> placed = choice.placedUnits();
                if (withRoomFor(a->context(), placed).unitCount() > a->context().unitCount())
                    return [this, placed] { Q_EMIT roomNeeded(placed); };
                known = editedAs(choice, a->context(), source);
                files.clear();
                std::ranges::transform(
                    inputs.hashes(), std::back_inserter(files), [](const auto& entry) { return entry.first; });
            }
            const auto b = std::make_shared<const Execution>(
                contextUnder(*known, rules), RunOptions{m_threads, progress, Purpose::Browsing}, last.get());
            const std::vector<Difference> differences = differencesOf(*a, *b);
            return [this, b, differences, known, files, words = sightline::editWords(a->context(), b->context()),
                       heat = std::make_shared<const Survey>(surveyOf(heatMapOf(a->context(), differences)))] {
                m_execution = b;
                m_edited = known;
                m_mapFiles = files;
                m_editWords = words;
                m_heatMap = heat;
                m_comparison = {differences, {}};
                findCauses();
                Q_EMIT executed();
            };
        });
}

void SideB::findCauses()
{
    m_worker.submit([this, a = m_a, b = m_execution](const Progress& progress) -> std::function<void()> {
        const Comparison comparison = compare(*a, *b, {m_threads, progress});
        return [this, comparison, headline = headlineOf(*a, *b, comparison)] {
            m_headline = headline;
            m_comparison = comparison;
            Q_EMIT causesFound();
        };
    });
}

} // namespace sightline
