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

std::string scheduleWords(const ViewModel& viewModel)
{
    const Explanation& explanation = *viewModel.explanation;
    const Clock& clock = viewModel.context().clock();
    if (explanation.question.tick != viewModel.snapshot.tick)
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

QString otherFieldsHtml(const ViewModel& viewModel)
{
    const Match& match = viewModel.execution->match();
    const Tick tick = viewModel.snapshot.tick;
    QString html;
    for (const UnitIndex unit : {viewModel.selection.target, viewModel.observer()}) {
        if (unit == kNoUnit)
            continue;
        const Unit& own = match.units[unit];
        html += fieldsHtml(own.label(), own.extra) + fieldsHtml(own.label() + ", weapon", own.weapon.extra)
            + fieldsHtml(own.label() + ", dims", own.dims.extra);
        const Track& track = match.tracks[unit];
        if (const std::size_t count = track.countThrough(tick); count > 0 && track.samples[count - 1].extra != 0)
            html += fieldsHtml(own.label() + ", pose", match.poseExtras[track.samples[count - 1].extra - 1]);
    }
    for (const InputEvent& inputEvent : between(match.inputEvents, tick, tick))
        html += fieldsHtml(inputEvent.type(), inputEvent.extra);
    for (const Claim& claim : between(match.claims, tick, tick)) {
        if (claim.target == viewModel.selection.target
            && (claim.observer == kNoUnit || claim.observer == viewModel.observer()))
            html += fieldsHtml("claim", claim.extra) + fieldsHtml("the server's terms", claim.terms);
    }
    if (viewModel.check() != nullptr) {
        const SightLine& line = viewModel.check()->rays[viewModel.ray].line;
        for (const Cover& cover : line.foliage)
            html += fieldsHtml(
                match.map.foliage[cover.crossing.index].id, match.map.foliage[cover.crossing.index].extra);
        if (line.blocker && line.blocker->kind == ObstacleKind::Solid)
            html += fieldsHtml(match.map.solids[line.blocker->index].id, match.map.solids[line.blocker->index].extra);
    }
    return html + fieldsHtml("match", match.info.extra);
}

QString contrastHtml(const ViewModel& viewModel)
{
    const auto [tick, observer, target] = *viewModel.contrasted;
    const MatchContext& context = viewModel.context();
    QString html = heading(fmt::format("{} looks for {} at {}", context.label(observer), context.label(target),
                       context.clock().format(tick)))
        + "<table width='100%' cellspacing='0' cellpadding='1'><tr><td></td><td "
          "align='right'><b>A</b></td><td></td><td align='right'><b>B</b></td></tr>";
    for (const ContrastRow& row : viewModel.contrast) {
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

QString bothWaysHtml(const ViewModel& viewModel)
{
    if (!viewModel.ladders)
        return {};
    const auto cell = [](const QString& html) { return "<td style='padding-left:4px'>" + html + "</td>"; };
    const auto looker = [&](UnitIndex unit) { return cell(dim("by " + escaped(viewModel.context().label(unit)))); };
    QString html = heading("Both ways") + "<table width='100%' cellspacing='0' cellpadding='1'><tr><td></td>"
        + looker(viewModel.observer()) + looker(viewModel.selection.target) + "</tr>";
    for (std::size_t step = 0; step < Ladder::kSteps.size(); ++step)
        html += "<tr>" + cell(Ladder::kSteps[step]) + cell(escaped((*viewModel.ladders)[0].answers[step]))
            + cell(escaped((*viewModel.ladders)[1].answers[step])) + "</tr>";
    return html + "</table>";
}

QString overviewHtml(const ViewModel& viewModel)
{
    const Match& match = viewModel.execution->match();
    const std::string facts
        = fmt::format("{}, {} and {} in {}, under the {} rules.", counted(match.units.size(), "unit"),
            counted(match.shotCount(), "shot"), counted(match.claims.size(), "server claim"),
            match.clock().format(match.end), viewModel.execution->rules().name);
    return paragraph(
               "<big><b>" + escaped(match.info.name.empty() ? "Unnamed match" : match.info.name) + "</b></big>", 0)
        + paragraph(escaped(facts))
        + paragraph(dim("Find a player (Ctrl+F), pick an event, or click a vehicle to see who spotted it. Right-click "
                        "an enemy of it to ask "
                        "about that one observer."),
            8);
}

} // namespace

QString verdictHtml(const ViewModel& viewModel, const QString& side)
{
    if (!viewModel.exposure && !viewModel.explanation && !viewModel.selection.shot)
        return overviewHtml(viewModel);
    if (viewModel.sideB && side.isEmpty())
        return verdictHtml(viewModel, "A: ") + verdictHtml(*viewModel.sideB, "B: ");
    if (viewModel.selection.shot)
        return shotVerdictHtml(viewModel, side);
    auto [word, colour] = verdictWord(viewModel);
    const bool ofMeter = viewModel.explanation && viewModel.explanation->meter;
    word += viewModel.flips.borderline && !ofMeter ? ", BORDERLINE" : "";
    word += viewModel.altered ? " IN THE SANDBOX" : "";
    QString html
        = paragraph(QString("<b style='color:%1'>%2</b>").arg(colour.name(), side + word), side == "B: " ? 10 : 0)
        + paragraph("<big>" + unbroken(sentenceOf(viewModel)).toHtmlEscaped() + "</big>");
    if (viewModel.check() != nullptr && !viewModel.altered && side.isEmpty() && !ofMeter)
        html += paragraph(dim(escaped(scheduleWords(viewModel))), 5);
    return html;
}

QString sumsHtml(const ViewModel& viewModel)
{
    if (viewModel.shot)
        return shotPartsHtml(viewModel);
    if (viewModel.contrasted)
        return contrastHtml(viewModel);
    if (!viewModel.explanation)
        return {};
    const Explanation& explanation = *viewModel.explanation;
    QString html = meterHtml(explanation);
    if (explanation.grid)
        html += heading("Cells") + "<table width='100%' cellspacing='0' cellpadding='1'>" + termRows(explanation.range)
            + "</table>";
    if (!explanation.check || explanation.meter)
        return html;
    if (explanation.previous || viewModel.altered) {
        html += heading(viewModel.altered
                ? "Against the recording"
                : "Since the check at " + viewModel.context().clock().format(explanation.previous->tick));
        for (const std::string& change : explanation.changes)
            html += paragraph(escaped(change), 1);
        if (explanation.changes.empty())
            html += paragraph(dim("Nothing has changed."), 1);
    }
    if (const std::vector<std::string> flips = viewModel.flips.lines(); !flips.empty()) {
        html += heading("What would have changed it");
        for (const std::string& flip : flips)
            html += paragraph(escaped(flip), 1);
    }
    const auto title = [](const std::string& text) {
        return "<tr><td colspan='3' style='padding:8px 0 2px 0'><b>" + escaped(text) + "</b></td></tr>";
    };
    return html + "<table width='100%' cellspacing='0' cellpadding='1'>"
        + title("Camouflage of " + viewModel.context().label(explanation.question.target))
        + termRows(explanation.camouflage)
        + title("Sight of " + viewModel.context().label(explanation.question.observer)) + termRows(explanation.range)
        + "</table>";
}

QString rayHtml(const ViewModel& viewModel)
{
    if (viewModel.check() == nullptr)
        return viewModel.line() != nullptr ? dim("From the eye to the target's cell:") : QString();
    const CheckedRay& ray = viewModel.check()->rays[viewModel.ray];
    return dim(viewModel.ray == viewModel.check()->decidingRay ? "Deciding ray, " : "Ray, ")
        + escaped(rayWords(ray, viewModel.explanation->question, viewModel.context())) + ": "
        + escaped(clearanceWords(ray.line, viewModel.execution->match().map));
}

QString notesHtml(const ViewModel& viewModel)
{
    QString html = bothWaysHtml(viewModel);
    const auto section = [&](std::string_view title, const std::vector<std::string>& lines) {
        constexpr std::size_t kMostLines = 8;
        html += lines.empty() ? "" : heading(title);
        for (const std::string& line : std::span(lines).first(std::min(lines.size(), kMostLines)))
            html += paragraph(escaped(line));
    };
    if (viewModel.explanation)
        section("Notes", viewModel.explanation->notes);
    else if (!viewModel.shot)
        section("Warnings", viewModel.execution->match().warnings);
    html += gunneryNotesHtml(viewModel);
    if (const QString fields = otherFieldsHtml(viewModel); !fields.isEmpty())
        html += heading("Other fields in the recording") + fields;
    return html;
}

} // namespace sightline
