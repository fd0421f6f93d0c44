#pragma once

#include "app/options/heartbeat.h"
#include "core/foundation/files.h"
#include "core/tools/json/match_json.h"

namespace sightline {

void printJson(const Json& json);

/// On standard output, as it is.
void printText(std::string_view text);
/// One line on standard output. Control characters from users' text are made harmless.
void say(std::string_view line = {});

/// One line on standard error.
void complain(std::string_view line);

void complainOf(const Doubts& doubts);

/// Reports a recording that has been written.
void saySaved(const Path& path, const Match& match, bool json);

using Rows = std::vector<std::vector<std::string>>;

/// Lines up the columns.
void sayTable(const Rows& rows, std::string_view indent = {}, void (*print)(std::string_view) = say);

/// Tells the sender who is who in an anonymised output. It goes to standard error, which no pipe passes on.
void complainKey(const Rows& key);

} // namespace sightline
