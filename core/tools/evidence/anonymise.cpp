#include "core/tools/evidence/anonymise.h"

#include "core/data/import/source.h"
#include "core/data/match/variables.h"
#include "core/data/replay/fields.h"
#include "core/data/rules/rule_file.h"
#include "core/world/fire_control/dispersion.h"
#include "core/world/knowledge/meters.h"

namespace sightline {
namespace {

std::string anonymousName(UnitIndex unit)
{
    return fmt::format("Player {}", unit + 1);
}

void strip(auto& records)
{
    for (auto& record : records)
        record.extra = {};
}

bool isOneOf(std::string_view word, const auto& names)
{
    return std::ranges::any_of(names, [&](std::string_view name) { return equalsIgnoringCase(trimmed(word), name); });
}

/// The other actions never read theirs, so it can be any text.
bool readsItsValue(const GunnerInput& input)
{
    using enum GunnerAction;
    const GunnerAction action = input.action;
    return action == Mode || action == Ammo || action == Zoom || action == Warning || action == Range
        || isCommanders(input);
}

} // namespace

std::string anonymousId(UnitIndex unit)
{
    return fmt::format("unit-{}", unit + 1);
}

void Anonymiser::learn(const Match& match, const Match& original)
{
    m_secrets = {};
    for (UnitIndex index = 0; index < match.units.size(); ++index) {
        const Unit& unit = match.units[index];
        const std::string& team = m_teams.try_emplace(unit.team, std::to_string(m_teams.size() + 1)).first->second;
        m_secrets.add(unit.name, anonymousName(index));
        m_secrets.add(unit.id, anonymousName(index));
        m_secrets.add(unit.team, "team " + team);
    }
    for (const Unit& unit : original.units) {
        m_secrets.add(unit.name, "another player");
        m_secrets.add(unit.id, "another player");
        m_secrets.add(unit.team, "another team");
    }

    for (const std::string& team : teamNamesOf(match))
        m_teams.try_emplace(team, std::to_string(m_teams.size() + 1));
    for (const auto& [team, number] : m_teams)
        m_secrets.add(team, "team " + number);
    learnWords(original);
    if (&match != &original)
        learnWords(match);
}

void Anonymiser::hideItem(std::string& item) const
{
    if (const auto found = m_items.find(itemNameOf(item)); found != m_items.end())
        item = found->second;
}

/// The unknown records and fields that raised a doubt are dropped, so it is stored in their place.
void Anonymiser::hideDoubts(Doubts& doubts) const
{
    std::erase_if(doubts,
        [](const Doubt& doubt) { return doubt.touches.empty() && !Match::isAltered(doubt) && doubt.kind != "edit"; });
    for (Doubt& doubt : doubts) {
        // A stored one may be anybody's text. Those that were found are ours, with names and ids in them.
        if (Match::isAltered(doubt))
            doubt = storedDoubt(doubt.kind, "this is not the match as it was played, but an altered one");
        else if (doubt.kind == "edit")
            doubt = storedDoubt(doubt.kind, "a map or a table of B may not do what was meant",
                "compare without --anonymise to see why", doubt.touches);
        else if (doubt.refound)
            doubt = {doubt.kind, m_secrets.hiddenIn(doubt.cause), m_secrets.hiddenIn(doubt.cure), doubt.touches,
                doubt.severity, doubt.kind != "input"};
        else
            doubt = storedDoubt(doubt.kind == "gap" ? "gap" : "input",
                fmt::format("the recording lacks {}", lackWords(doubt.touches.front().value)),
                "ask whoever has the original", doubt.touches);
    }
}

void Anonymiser::hideObjectId(std::string& id)
{
    if (m_objects.contains(id) || m_secrets.occurIn(id))
        id = m_objects.try_emplace(id, fmt::format("unnamed-object-{}", m_objects.size() + 1)).first->second;
}

void Anonymiser::hideTimedRecords(Match& match)
{
    for (Track& track : match.tracks)
        strip(track.samples);
    for (Claim& claim : match.claims) {
        claim.terms = termsOnly(claim.terms);
        if (!claim.team.empty())
            claim.team = standInForTeam(claim.team);
        if (!claim.state.empty() && !isOneOf(claim.state, namesOf(Alert{})))
            claim.state = "other";
    }
    for (InputEvent& inputEvent : match.inputEvents) {
        if (auto* remove = std::get_if<Remove>(&inputEvent.what))
            hideObjectId(remove->object);
        const auto isOwnText = [](const std::string& field) { return field != "id" && field != "t" && field != "by"; };
        if (auto* fire = std::get_if<Fire>(&inputEvent.what))
            std::ranges::replace_if(fire->assumed, isOwnText, "id");
        if (auto* destroyed = std::get_if<Destroyed>(&inputEvent.what))
            std::ranges::replace_if(destroyed->assumed, isOwnText, "t");
        if (auto* move = std::get_if<Move>(&inputEvent.what))
            hideObjectId(move->object);
        if (auto* set = std::get_if<SetVars>(&inputEvent.what))
            hideVars(set->vars, set->unit);
        if (auto* smoke = std::get_if<Smoke>(&inputEvent.what))
            hideTags(smoke->tags);
        if (auto* share = std::get_if<Share>(&inputEvent.what))
            *share = {standInForTeam(share->from), standInForTeam(share->to), share->on};
        if (auto* lampSwitch = std::get_if<LampSwitch>(&inputEvent.what))
            hideObjectId(lampSwitch->lamp);
        if (auto* input = std::get_if<GunnerInput>(&inputEvent.what)) {
            m_gunners.insert(input->unit);
            input->value = readsItsValue(*input) ? input->value : JsonText{};
        }
    }
    strip(match.inputEvents);
    strip(match.claims);
    match.poseExtras.clear();
}

void Anonymiser::anonymiseTimedRecords(Match& part)
{
    learn(part, part);
    hideTimedRecords(part);
}

void Anonymiser::hideUnit(Unit& unit, UnitIndex index, std::uint64_t seed)
{
    hideVars(unit.vars, index);
    hideTags(unit.tags);
    unit.dispersionKey = m_gunners.contains(index) ? portableDispersionKey(unit, seed) : "";
    unit.id = anonymousId(index);
    unit.name = anonymousName(index);
    unit.team = m_teams.at(unit.team);
    if (m_secrets.occurIn(unit.vehicleType))
        unit.vehicleType.clear();
    if (mindOf(unit) == Mind::None)
        unit.mind.clear();
    for (std::string& item : unit.equipment)
        hideItem(item);
    std::erase_if(unit.assumed, [](const std::string& figure) { return figure != "viewRange" && figure != "camo"; });
    unit.extra = unit.weapon.extra = unit.dims.extra = {};
}

void Anonymiser::hideNotes(Notes& notes, const Match& match) const
{
    std::erase_if(notes, [&](const Note& note) {
        const bool onlyText
            = note.kind == NoteKind::Bookmark || note.kind == NoteKind::Caption || note.kind == NoteKind::Label;
        const auto isLost
            = [&](const Anchor& anchor) { return !anchor.unit.empty() && unitOf(anchor, match) == kNoUnit; };
        return (onlyText && !m_keepsText) || isLost(note.at) || isLost(note.tail);
    });
    for (Note& note : notes) {
        note.text = keptText(note.text);
        note.extra = {};
        for (Anchor* anchor : {&note.at, &note.tail})
            anchor->unit = anchor->unit.empty() ? "" : anonymousId(unitOf(*anchor, match));
        if (!note.view)
            continue;
        for (std::string* id : {&note.view->target, &note.view->observer}) {
            const UnitIndex unit = unitOf({*id}, match);
            *id = unit == kNoUnit ? "" : anonymousId(unit);
        }
    }
}

void Anonymiser::anonymise(Match& match, Notes& notes, const Match& original)
{
    learn(match, original);
    hideNotes(notes, match);
    const Rules rules = anonymise(rulesOf({}, match.info), original);
    hideTimedRecords(match);
    hideVars(match.info.vars, kNoUnit);
    for (Doubt& doubt : match.doubts) {
        for (Touch& touch : doubt.touches)
            hideTouch(touch, match.map);
    }
    for (UnitIndex index = 0; index < match.units.size(); ++index)
        hideUnit(match.units[index], index, match.info.seed);
    for (Expectation& expectation : match.expectations)
        expectation.note = keptText(expectation.note);
    strip(match.expectations);

    match.map.guides.clear();
    forEachList(match.map, [&](const char*, const char*, auto& list) {
        strip(list);
        if constexpr (requires { list.front().id; }) {
            for (MapObject& object : list)
                hideObjectId(object.id);
        }
    });
    for (Solid& solid : match.map.solids)
        hideTags(solid.tags);
    for (Foliage& foliage : match.map.foliage)
        hideTags(foliage.tags);
    match.otherRecords.clear();
    hideDoubts(match.doubts);

    MatchInfo& info = match.info;
    embedRules(match, rules);
    info.engineVersion = engineVersionOf(info).value_or(info.engineVersion.empty() ? "" : "unnamed");
    info.name = "Anonymised match";
    info.seed = 0;
    info.startedAt.clear();
    info.extraAxes.clear();
    if (m_secrets.occurIn(info.mapName))
        info.mapName.clear();
    info.extra = match.endExtra = {};
}

Rules Anonymiser::anonymise(Rules rules, const Match& original, const Match* edited)
{
    if (m_teams.empty())
        learn(edited != nullptr ? *edited : original, original);
    hideFormulas(rules);
    const Rules named = rules;
    const Rules usual = rulesOf({});
    for (const auto& [name, item] : named.equipment) {
        if (!m_secrets.occurIn(name) || usual.equipment.contains(name))
            continue;
        rules.equipment.erase(name);
        if (!m_items.contains(name))
            continue; // Nobody carries it.
        rules.equipment[m_items[name]] = item;
        const std::string table = fmt::format("equipment.{}.", name);
        for (const auto& [key, standing] : named.standing) {
            if (key.starts_with(table))
                rules.standing[fmt::format("equipment.{}.{}", m_items[name], key.substr(table.size()))] = standing;
        }
    }
    const std::string preset = rules.name.substr(0, rules.name.find(" (edited)"));
    rules.description = isPreset(preset) ? loadRules(preset).description : "";
    if (!isPreset(preset) || (rules.name != preset && rules.name != preset + " (edited)"))
        rules.name = "custom";
    return rules;
}

std::vector<MatchContext> anonymised(std::span<const MatchContext> sides, Notes& notes, Privacy privacy)
{
    const MatchContext& first = sides.front();
    Anonymiser anonymiser(privacy);
    for (const MatchContext& side : sides)
        anonymiser.serve(*side.rules);
    std::vector<MatchContext> hidden;
    for (const MatchContext& side : sides) {
        std::shared_ptr<const Match> match = hidden.empty() ? nullptr : hidden.front().match;
        if (hidden.empty() || side.match != first.match) {
            Notes none;
            Match copy = *side.match;
            embedRules(copy, *first.rules);
            anonymiser.anonymise(copy, hidden.empty() ? notes : none, *first.match);
            match = std::make_shared<Match>(std::move(copy));
        }
        const auto world = !hidden.empty() && side.world == first.world ? hidden.front().world : nullptr;
        hidden.emplace_back(
            match, std::make_shared<Rules>(Anonymiser().anonymise(*side.rules, *first.match, side.match.get())), world);
    }
    return hidden;
}

MatchContext anonymised(const MatchContext& context, Notes& notes, Privacy privacy)
{
    return anonymised(std::span(&context, 1), notes, privacy).front();
}

MatchContext anonymised(const MatchContext& context)
{
    Notes none;
    return anonymised(context, none, Privacy::Anonymous);
}

std::vector<std::vector<std::string>> anonymityKey(const Match& named)
{
    std::vector<std::vector<std::string>> rows;
    for (UnitIndex unit = 0; unit < named.units.size(); ++unit)
        rows.push_back({anonymousName(unit), anonymousId(unit), named.units[unit].label(), named.units[unit].id});
    const Teams teams(named.units, teamNamesOf(named));
    for (TeamIndex team = 0; team < teams.count(); ++team)
        rows.push_back({fmt::format("team {}", team + 1), "", teams.names[team], ""});
    return rows;
}

} // namespace sightline
