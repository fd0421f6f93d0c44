#include "app/workbench/inspector/working.h"

#include "app/scene/verdict_words.h"
#include "app/workbench/inspector/html.h"
#include "app/workbench/inspector/shot_working.h"
#include "core/systems/spotting/summary.h"
#include "core/tools/json/match_json.h"
#include "core/world/words/phrases.h"

#include <QStringList>

namespace sightline {
namespace {

std::string scheduleWords(const Insight& insight)
{
    const Explanation& explanation = *insight.explanation;
    const Clock& clock = insight.stage().clock();
    if (explanation.question.tick != insight.snapshot.tick)
        return fmt::format("Below and in the views: the check at {}.", clock.format(explanation.question.tick));
    if (explanation.due)
        return "A check fell on this tick.";
    if (!explanation.previous || !explanation.next)
        return "No check fell on this tick.";
    return fmt::format(
        "Between the checks at {} and {}.", clock.format(explanation.previous->tick), clock.format(*explanation.next));
}

QString fieldsHtml(std::string_view owner, const JsonText& json)
{
    const Json fields = Json::parse(json.text, nullptr, false);
    if (!fields.is_object())
        return {};
    constexpr int kLongestValue = 200;
    QStringList pairs;
    for (const auto& [name, value] : fields.items())
        pairs << escaped(name) + " " + qs(value.dump()).left(kLongestValue).toHtmlEscaped();
    return paragraph(escaped(owner) + ": " + dim(pairs.join(", ")));
}

QString otherFieldsHtml(const Insight& insight)
{
    const Match& match = insight.execution->match();
    const Tick tick = insight.snapshot.tick;
    QString html;
    for (const UnitIndex unit : {insight.selection.target, insight.observer()}) {
        if (unit == kNoUnit)
            continue;
        const Unit& own = match.units[unit];
        html += fieldsHtml(own.label(), own.extra) + fieldsHtml(own.label() + ", weapon", own.weapon.extra)
            + fieldsHtml(own.label() + ", dims", own.dims.extra);
        const Track& track = match.tracks[unit];
        if (const std::size_t count = track.countThrough(tick); count > 0 && track.samples[count - 1].extra != 0)
            html += fieldsHtml(own.label() + ", pose", match.poseExtras[track.samples[count - 1].extra - 1]);
    }
    for (const Happening& happening : between(match.happenings, tick, tick))
        html += fieldsHtml(happening.type(), happening.extra);
    for (const Claim& claim : between(match.claims, tick, tick)) {
        if (claim.target == insight.selection.target
            && (claim.observer == kNoUnit || claim.observer == insight.observer()))
            html += fieldsHtml("claim", claim.extra) + fieldsHtml("the server's terms", claim.terms);
    }
    if (insight.check() != nullptr) {
        const SightLine& line = insight.check()->rays[insight.ray].line;
        for (const Cover& cover : line.foliage)
            html += fieldsHtml(
                match.map.foliage[cover.crossing.index].id, match.map.foliage[cover.crossing.index].extra);
        if (line.blocker && line.blocker->kind == ObstacleKind::Solid)
            html += fieldsHtml(match.map.solids[line.blocker->index].id, match.map.solids[line.blocker->index].extra);
    }
    return html + fieldsHtml("match", match.info.extra);
}

QString contrastHtml(const Insight& insight)
{
    const auto [tick, observer, target] = *insight.contrasted;
    const Stage& stage = insight.stage();
    QString html = heading(fmt::format(
                       "{} looks for {} at {}", stage.label(observer), stage.label(target), stage.clock().format(tick)))
        + "<table width='100%' cellspacing='0' cellpadding='1'><tr><td></td><td "
          "align='right'><b>A</b></td><td></td><td align='right'><b>B</b></td></tr>";
    for (const ContrastRow& row : insight.contrast) {
        const auto cell = [&](const std::string& text, const char* align) {
            return QString("<td align='%1' style='padding:0 4px'>%2</td>")
                .arg(align, row.total ? "<b>" + escaped(text) + "</b>" : escaped(text));
        };
        html += (row.differs() ? QString("<tr bgcolor='%1'>").arg(blend(theme().window, theme().changed, 0.22).name())
                               : "<tr>")
            + cell(row.name, "left") + cell(row.a, "right") + cell(row.differs() ? "≠" : "", "right")
            + cell(row.b, "right") + "</tr>";
    }
    return html + "</table>" + heading("Under A");
}

QString meterHtml(const Explanation& explanation)
{
    if (!explanation.meter)
        return {};
    const QString table = "<table width='100%' cellspacing='0' cellpadding='1'>";
    std::vector<Term> sources;
    for (const auto& [name, points] : explanation.meter->sources)
        sources.push_back({name, fmt::format("{:+.1f}", points), ""});
    QString html = explanation.meter->terms.empty()
        ? ""
        : heading("Gain on this tick") + table + termRows(explanation.meter->terms) + "</table>";
    if (!sources.empty())
        html += heading("Where its points came from") + table + termRows(sources) + "</table>";
    return html + heading("Spotting, which runs beside the meter") + paragraph(escaped(explanation.summary));
}

QString bothWaysHtml(const Insight& insight)
{
    if (!insight.ladders)
        return {};
    const auto cell = [](const QString& html) { return "<td style='padding-left:4px'>" + html + "</td>"; };
    const auto looker = [&](UnitIndex unit) { return cell(dim("by " + escaped(insight.stage().label(unit)))); };
    QString html = heading("Both ways") + "<table width='100%' cellspacing='0' cellpadding='1'><tr><td></td>"
        + looker(insight.observer()) + looker(insight.selection.target) + "</tr>";
    for (std::size_t step = 0; step < Ladder::kSteps.size(); ++step)
        html += "<tr>" + cell(Ladder::kSteps[step]) + cell(escaped((*insight.ladders)[0].answers[step]))
            + cell(escaped((*insight.ladders)[1].answers[step])) + "</tr>";
    return html + "</table>";
}

QString overviewHtml(const Insight& insight)
{
    const Match& match = insight.execution->match();
    const std::string facts = fmt::format("{}, {} and {} in {}, under the {} rules.",
        counted(match.units.size(), "unit"), counted(match.shotCount(), "shot"),
        counted(match.claims.size(), "server claim"), match.clock().format(match.end), insight.execution->rules().name);
    return paragraph(
               "<big><b>" + escaped(match.info.name.empty() ? "Unnamed match" : match.info.name) + "</b></big>", 0)
        + paragraph(escaped(facts))
        + paragraph(dim("Find a player (Ctrl+F), pick an event, or click a vehicle to see who spotted it. Right-click "
                        "an enemy of it to ask "
                        "about that one observer."),
            8);
}

} // namespace

QString verdictHtml(const Insight& insight, const QString& side)
{
    if (!insight.exposure && !insight.explanation && !insight.selection.shot)
        return overviewHtml(insight);
    if (insight.sideB && side.isEmpty())
        return verdictHtml(insight, "A: ") + verdictHtml(*insight.sideB, "B: ");
    if (insight.selection.shot)
        return shotVerdictHtml(insight, side);
    auto [word, colour] = verdictWord(insight);
    const bool ofMeter = insight.explanation && insight.explanation->meter;
    word += insight.flips.borderline && !ofMeter ? ", BORDERLINE" : "";
    word += insight.altered ? " IN THE SANDBOX" : "";
    QString html
        = paragraph(QString("<b style='color:%1'>%2</b>").arg(colour.name(), side + word), side == "B: " ? 10 : 0)
        + paragraph("<big>" + unbroken(sentenceOf(insight)).toHtmlEscaped() + "</big>");
    if (insight.check() != nullptr && !insight.altered && side.isEmpty() && !ofMeter)
        html += paragraph(dim(escaped(scheduleWords(insight))), 5);
    return html;
}

QString sumsHtml(const Insight& insight)
{
    if (insight.shot)
        return shotPartsHtml(insight);
    if (insight.contrasted)
        return contrastHtml(insight);
    if (!insight.explanation)
        return {};
    const Explanation& explanation = *insight.explanation;
    QString html = meterHtml(explanation);
    if (explanation.grid)
        html += heading("Cells") + "<table width='100%' cellspacing='0' cellpadding='1'>" + termRows(explanation.range)
            + "</table>";
    if (!explanation.check || explanation.meter)
        return html;
    if (explanation.previous || insight.altered) {
        html += heading(insight.altered
                ? "Against the recording"
                : "Since the check at " + insight.stage().clock().format(explanation.previous->tick));
        for (const std::string& change : explanation.changes)
            html += paragraph(escaped(change), 1);
        if (explanation.changes.empty())
            html += paragraph(dim("Nothing has changed."), 1);
    }
    if (const std::vector<std::string> flips = insight.flips.lines(); !flips.empty()) {
        html += heading("What would have changed it");
        for (const std::string& flip : flips)
            html += paragraph(escaped(flip), 1);
    }
    const auto title = [](const std::string& text) {
        return "<tr><td colspan='3' style='padding:8px 0 2px 0'><b>" + escaped(text) + "</b></td></tr>";
    };
    return html + "<table width='100%' cellspacing='0' cellpadding='1'>"
        + title("Camouflage of " + insight.stage().label(explanation.question.target))
        + termRows(explanation.camouflage) + title("Sight of " + insight.stage().label(explanation.question.observer))
        + termRows(explanation.range) + "</table>";
}

QString rayHtml(const Insight& insight)
{
    if (insight.check() == nullptr)
        return insight.line() != nullptr ? dim("From the eye to the target's cell:") : QString();
    const CheckedRay& ray = insight.check()->rays[insight.ray];
    return dim(insight.ray == insight.check()->decidingRay ? "Deciding ray, " : "Ray, ")
        + escaped(rayWords(ray, insight.explanation->question, insight.stage())) + ": "
        + escaped(clearanceWords(ray.line, insight.execution->match().map));
}

QString notesHtml(const Insight& insight)
{
    QString html = bothWaysHtml(insight);
    const auto section = [&](std::string_view title, const std::vector<std::string>& lines) {
        constexpr std::size_t kMostLines = 8;
        html += lines.empty() ? "" : heading(title);
        for (const std::string& line : std::span(lines).first(std::min(lines.size(), kMostLines)))
            html += paragraph(escaped(line));
    };
    if (insight.explanation)
        section("Notes", insight.explanation->notes);
    else if (!insight.shot)
        section("Warnings", insight.execution->match().warnings);
    html += gunneryNotesHtml(insight);
    if (const QString fields = otherFieldsHtml(insight); !fields.isEmpty())
        html += heading("Other fields in the recording") + fields;
    return html;
}

} // namespace sightline
