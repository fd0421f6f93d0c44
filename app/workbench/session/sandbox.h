#pragma once

#include "core/engine/execution.h"
#include "core/tools/edits/sandbox.h"

#include <QObject>
#include <QUndoStack>

namespace sightline {

/// What the user has altered by hand. The edits outlast being turned off, and go when another match is opened.
class Sandbox : public QObject {
    Q_OBJECT

public:
    explicit Sandbox(QUndoStack& history)
        : m_history(history)
    {
    }

    /// For another match.
    void reset(bool on);

    bool isOn() const { return m_on; }
    void setOn(bool on);

    const Alterations& edits() const { return m_edits; }

    /// Can be undone. Steps with the same `gesture` other than 0 are undone as one.
    void setEdits(const Alterations& edits, int gesture = 0);
    void change(const Thing& thing, const Alterations::Change& change, int gesture = 0);
    void remove(const Thing& thing);
    int newGesture() { return ++m_gestures; }

    /// What the panel's fields and the Delete key act on.
    const std::optional<Thing>& chosen() const { return m_chosen; }
    void choose(const std::optional<Thing>& thing);

    /// What the next click in a view puts down. Its id is only the stem of one.
    const std::optional<Alterations::Addition>& inHand() const { return m_inHand; }
    void takeInHand(const std::optional<Alterations::Addition>& addition);
    /// Its id is one that neither side has.
    void putDown(const Vec3& place, const Match& match, const Execution* b);

    /// Whether it holds edits that are in no file.
    bool isUnsaved() const { return !m_edits.empty() && m_edits != m_saved; }
    void markSaved(const Alterations& edits) { m_saved = edits; }

    /// Every unit that has been placed, even if that was undone, so that none ever changes its index.
    const std::vector<Unit>& room() const { return m_room; }
    void makeRoomFor(const std::vector<Unit>& units);

Q_SIGNALS:
    void edited();
    void chosenChanged();
    void handChanged();

private:
    class Step;

    QUndoStack& m_history;
    bool m_on = false;
    Alterations m_edits;
    Alterations m_saved;
    std::optional<Thing> m_chosen;
    std::optional<Alterations::Addition> m_inHand;
    std::vector<Unit> m_room;
    int m_gestures = 0;
    int m_matches = 0; ///< Counts the resets, after which earlier steps mean nothing.
};

} // namespace sightline
