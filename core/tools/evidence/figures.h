#pragma once

#include "core/tools/explain/explain.h"

/// The pictures of a report, as inline SVG. Their classes are styled in resources/report/report.css.
namespace sightline {

std::string mapFigure(const Explanation& explanation, const MatchContext& context);
std::string profileFigure(const Explanation& explanation, const MatchContext& context);
std::string meterFigure(const MeterReport& meter, Tick tick, const Execution& execution);
std::string timelineFigure(const Question& question, const Execution& execution);

/// "open", "covered", "uncertain" or "blocked".
std::string_view rayClassOf(const SightLine& line);

} // namespace sightline
