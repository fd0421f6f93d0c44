#pragma once

#include "core/engine/execution.h"
#include "core/tools/evidence/secrets.h"
#include "core/tools/notes/note.h"

namespace sightline {

/// How much of what people wrote an output may hold.
enum class Privacy {
    Named,
    AnonymousWithText, ///< The texts of notes and pins stay, with the names in them replaced.
    Anonymous,
};

constexpr Privacy privacyOf(bool anonymise, bool keepText)
{
    if (!anonymise)
        return Privacy::Named;
    return keepText ? Privacy::AnonymousWithText : Privacy::Anonymous;
}

/// Numbers a match's units and teams anew, in the order declared, and drops the text that we did not write. No result
/// changes. docs/disputes.md lists what stays.
class Anonymiser {
public:
    explicit Anonymiser(Privacy privacy = Privacy::Anonymous)
        : m_keepsText(privacy != Privacy::Anonymous)
    {
    }

    /// Keeps the variables and tags that these rules read too, beside those of the match's own.
    void serve(const Rules& rules) { m_programs.push_back(rules.studio.program); }

    /// For the parts of a long match, which are stored before the whole is known.
    void anonymiseTimedRecords(Match& part);

    /// `original` is what `match` was cut from, or else `match` itself. `notes` are those of `match`.
    void anonymise(Match& match, Notes& notes, const Match& original);

    /// Without a name or description of the user's own, and with equipment named as it is on the units.
    /// They can be any rules for `original`, or for a match that was `edited` from it.
    Rules anonymise(Rules rules, const Match& original, const Match* edited = nullptr);

private:
    void learn(const Match& match, const Match& original);
    void hideTimedRecords(Match& match);
    void hideUnit(Unit& unit, UnitIndex index, std::uint64_t seed);
    void hideObjectId(std::string& id);
    void hideDoubts(Doubts& doubts) const;
    void hideItem(std::string& item) const;
    void hideNotes(Notes& notes, const Match& match) const;
    std::string keptText(std::string_view text) const { return m_keepsText ? m_secrets.hiddenIn(text) : ""; }

    // What a studio's rules read, in anonymise_variables.cpp.
    void learnWords(const Match& original);
    std::string standInFor(const std::string& word);
    std::string standInForTeam(const std::string& team) const;
    void hideVars(Vars& vars, UnitIndex unit);
    void hideTags(Tags& tags) const;
    void hideTouch(Touch& touch, const Map& map);
    void hideFormulas(Rules& rules);
    JsonText termsOnly(const JsonText& terms) const;

    bool m_keepsText;
    std::vector<std::shared_ptr<const Program>> m_programs;
    std::map<std::string, std::size_t> m_words; ///< The values of variables, numbered as they come.
    Secrets m_secrets;
    std::map<std::string, std::string> m_teams;
    std::map<std::string, std::string> m_objects;
    std::map<std::string, std::string> m_items;
    std::set<UnitIndex> m_gunners;
};

std::string anonymousId(UnitIndex unit);

/// The sides of a comparison, with the same stand-ins on each. The notes are those of the first.
std::vector<MatchContext> anonymised(std::span<const MatchContext> sides, Notes& notes, Privacy privacy);
MatchContext anonymised(const MatchContext& context, Notes& notes, Privacy privacy);
MatchContext anonymised(const MatchContext& context);

/// Which is which, for the sender alone: rows of the new name, the new id, the name and the id.
std::vector<std::vector<std::string>> anonymityKey(const Match& named);

} // namespace sightline
