#include "app/workbench/session/sandbox.h"

#include "core/data/import/map_files.h"

namespace sightline {

class Sandbox::Step : public QUndoCommand {
public:
    Step(Sandbox& sandbox, Alterations after, int gesture)
        : m_sandbox(sandbox)
        , m_before(sandbox.m_edits)
        , m_after(std::move(after))
        , m_gesture(gesture)
        , m_match(sandbox.m_matches)
    {
    }

    void undo() override { go(m_before); }
    void redo() override { go(m_after); }
    int id() const override { return m_gesture == 0 ? -1 : 2; }

    bool mergeWith(const QUndoCommand* other) override
    {
        const auto* next = static_cast<const Step*>(other);
        if (next->m_gesture == m_gesture)
            m_after = next->m_after;
        return next->m_gesture == m_gesture;
    }

private:
    void go(const Alterations& edits)
    {
        if (m_match != m_sandbox.m_matches)
            return setObsolete(true);
        m_sandbox.m_edits = edits;
        m_sandbox.m_on = true;
        Q_EMIT m_sandbox.edited();
    }

    Sandbox& m_sandbox;
    Alterations m_before;
    Alterations m_after;
    int m_gesture;
    int m_match;
};

void Sandbox::reset(bool on)
{
    ++m_matches;
    m_on = on;
    m_edits = m_saved = {};
    m_chosen.reset();
    m_inHand.reset();
    m_room.clear();
}

void Sandbox::setOn(bool on)
{
    if (std::exchange(m_on, on) == on)
        return;
    takeInHand(std::nullopt);
    Q_EMIT edited();
}

void Sandbox::setEdits(const Alterations& edits, int gesture)
{
    if (edits != m_edits)
        m_history.push(new Step(*this, edits, gesture));
}

void Sandbox::change(const Thing& thing, const Alterations::Change& change, int gesture)
{
    Alterations edits = m_edits;
    edits.changes[thing] = change;
    if (change == Alterations::Change{})
        edits.changes.erase(thing);
    setEdits(edits, gesture);
    choose(thing);
}

void Sandbox::remove(const Thing& thing)
{
    Alterations edits = m_edits;
    edits.changes[thing] = {.removed = true};
    if (std::erase_if(edits.additions, [&](const Alterations::Addition& addition) { return addition.thing == thing; })
        > 0)
        edits.changes.erase(thing);
    setEdits(edits);
    choose(std::nullopt);
}

void Sandbox::choose(const std::optional<Thing>& thing)
{
    if (std::exchange(m_chosen, thing) != thing)
        Q_EMIT chosenChanged();
}

void Sandbox::takeInHand(const std::optional<Alterations::Addition>& addition)
{
    m_inHand = addition;
    Q_EMIT handChanged();
}

void Sandbox::putDown(const Vec3& place, const Match& match, const Execution* b)
{
    Alterations::Addition addition = *m_inHand;
    takeInHand(std::nullopt);
    std::set<std::string> taken = idsOf(match.map);
    if (b != nullptr)
        taken.merge(idsOf(b->match().map));
    for (const std::vector<Unit>* units : {&match.units, &std::as_const(m_room)})
        std::ranges::transform(*units, std::inserter(taken, taken.end()), &Unit::id);
    for (const Alterations::Addition& other : m_edits.additions)
        taken.insert(other.thing.id);
    int number = 1;
    while (taken.contains(fmt::format("{}-{}", addition.thing.id, number)))
        ++number;
    addition.thing.id += fmt::format("-{}", number);
    addition.place = place;
    if (addition.unit) {
        Unit& unit = m_room.emplace_back(*addition.unit);
        unit.id = addition.thing.id;
        unit.name += fmt::format(" {}", number);
    }
    Alterations edits = m_edits;
    edits.additions.push_back(addition);
    choose(addition.thing);
    setEdits(edits);
}

void Sandbox::makeRoomFor(const std::vector<Unit>& units)
{
    for (const Unit& unit : units) {
        if (std::ranges::count(m_room, unit.id, &Unit::id) == 0)
            m_room.push_back(unit);
    }
    Q_EMIT edited();
}

} // namespace sightline
