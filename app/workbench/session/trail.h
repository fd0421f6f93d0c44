#pragma once

#include "core/tools/notes/pace.h"
#include "core/tools/view/view_model.h"

#include <QElapsedTimer>

namespace sightline {

/// All that going back brings back.
struct Place {
    Tick tick = 0;
    Selection selection;
    Viewpoint viewpoint;

    bool isLike(const Place& other) const
    {
        return tick == other.tick && selection == other.selection
            && distance(viewpoint.focus, other.viewpoint.focus) < 0.01;
    }
};

/// The places that the user has left, to go back and forward among as in a browser.
class Trail {
public:
    /// Of departures that follow each other quickly, as in scrubbing, only the first counts, unless they are `certain`.
    void leave(const Place& place, bool certain)
    {
        constexpr int kRestMilliseconds = 400;
        constexpr std::size_t kLongest = 200;
        const bool rested = !m_lastLeft.isValid() || m_lastLeft.hasExpired(kRestMilliseconds);
        m_lastLeft.start();
        m_ahead.clear();
        const bool known = !m_behind.empty() && m_behind.back().isLike(place);
        if ((rested || certain) && !known)
            m_behind.push_back(place);
        if (m_behind.size() > kLongest)
            m_behind.erase(m_behind.begin());
    }

    /// `way` is −1 for back and 1 for forward.
    std::optional<Place> step(int way, const Place& here)
    {
        std::vector<Place>& from = way < 0 ? m_behind : m_ahead;
        while (!from.empty() && from.back().isLike(here))
            from.pop_back();
        if (from.empty())
            return std::nullopt;
        (way < 0 ? m_ahead : m_behind).push_back(here);
        const Place place = from.back();
        from.pop_back();
        return place;
    }

private:
    std::vector<Place> m_behind;
    std::vector<Place> m_ahead;
    QElapsedTimer m_lastLeft;
};

} // namespace sightline
