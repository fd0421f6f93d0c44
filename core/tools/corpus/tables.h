#pragma once

#include "core/tools/json/match_json.h"

namespace sightline {

/// A study's report, as Totals gives it, in words and rows for the terminal, the page and the workbench.
using TableRows = std::vector<std::vector<std::string>>;

/// Empty unless some of the files that were given are in no figure.
std::string omissionWords(const Json& report);

/// A report's opening: any omission, then how well the matches' own rules reproduce their servers.
std::string fidelityWords(const Json& report);
/// What the figures cannot say, and the measures that are left out for that.
std::string limitWords(const Json& report);
std::string filesWords(const Json& report);
/// Its map, and how many matches it adds up.
std::string heatMapWords(const Json& heatMap);

/// "12.4", with "(11.9 to 13.0)" where there is an interval.
std::string estimateWords(const Json& figures, bool withSign = false);

/// Each with a heading row.
TableRows measureRows(const Json& report);
TableRows ruleRows(const Json& report);
TableRows editRows(const Json& report);

/// The first few, each with its file if there are several.
std::vector<std::string> warningLines(const Json& report);

/// Every measure for every group.
std::string csvOf(const Json& report);

} // namespace sightline
