#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace sightline {

/// A column of times such as "1:05.5", "23:59:56", "19.04.2024 10:00:00" or "2026-03-01T10:01:05+02:00". Which day a
/// date means, and whether midnight has passed, can hang on the other rows.
class WrittenTimes {
public:
    /// Takes every cell, before any is read.
    void learn(std::string_view cell);
    void settle();
    double seconds(std::string_view cell) const;

private:
    std::map<std::string, double, std::less<>> m_dates; ///< With the second at which each begins.
    double m_latestMorning = -1;
    std::optional<double> m_earliestEvening;
    std::optional<bool> m_haveOffsets;
    // A spreadsheet saves a time with tenths as minutes and seconds alone, which start again on the hour.
    double m_previous = 0;
    bool m_fallsBack = false;
    bool m_hasMidHour = false;
};

} // namespace sightline
