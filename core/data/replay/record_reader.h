#pragma once

#include "core/data/replay/intake.h"
#include "core/data/replay/json_in.h"
#include "core/data/replay/misfits.h"

#include <map>
#include <set>

namespace sightline {

/// Turns the records of a match log into a match. The clock, then the units, then the match record are declared
/// before any record that rests on them is read.
class RecordReader {
public:
    RecordReader(NamedMapReader readMapFile, Overflow overflow);

    /// In lower case.
    std::string typeOf(simdjson::dom::object record);
    void declareClock(simdjson::dom::object record);
    void declareUnit(simdjson::dom::object record);
    void declareMatch(simdjson::dom::object record);

    /// Takes from a `set` the team that it names, which other records may name before it.
    void declareTeam(simdjson::dom::object record);

    /// Skips declarations, and keeps a record of a type that it does not know.
    void read(simdjson::dom::object record);

    Intake& intake() { return m_intake; }
    std::size_t knownRecords() const { return m_knownRecords; }
    bool hasEnd() const { return m_end.has_value(); }
    Match finish();
    /// What finish() would give, so that more may be read.
    Match soFar() const;

private:
    JsonIn& opened(simdjson::dom::object record);
    bool readKnown(const std::string& type);
    bool readMapRecord(const std::string& type);
    void readPose(bool absent);
    void readClaim();
    bool readDoubt();
    bool readInputEvent(const std::string& type, InputEvent::What what);
    void convertInput(InputEvent& inputEvent);
    void checkTeam(const std::string& team) const;
    void noteTeam(const Vars& vars);

    /// Of the record just read. `subject` says whose it is, and when.
    void noteMisfits(std::string_view type, const Touch& subject);

    LogContext m_context;
    JsonIn m_json{m_context};
    Intake m_intake;
    Misfits m_misfits;
    std::set<std::string> m_teams;
    std::map<std::string, std::size_t> m_doubtPlaces; ///< In the match's list, by the cause of a `doubt` record.
    std::size_t m_knownRecords = 0;
    bool m_hasClock = false;
    std::optional<Tick> m_end;
};

/// For a line that simdjson refused.
std::string whyNotJson(std::string_view line, simdjson::error_code error);

} // namespace sightline
