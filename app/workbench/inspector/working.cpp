#include "app/workbench/inspector/working.h"

#include "app/workbench/inspector/html.h"
#include "app/workbench/inspector/object_links.h"
#include "app/workbench/inspector/shot_working.h"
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
    if (viewModel.line() != nullptr) {
        const SightLine& line = *viewModel.line();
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
        + paragraph(dim("Find a player (Ctrl+F), pick an event, or click a unit to see who spotted it. Right-click "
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
    const auto [word, tone, sentence] = viewModel.headline();
    const std::string remarks = fmt::format(
        "{}{}", viewModel.working.borderline ? ", BORDERLINE" : "", viewModel.altered ? " IN THE SANDBOX" : "");
    QString html
        = paragraph(QString("<b style='color:%1'>%2</b>").arg(theme().of(tone).name(), side + escaped(word + remarks)),
              side == "B: " ? 10 : 0)
        + paragraph("<big>" + withObjectLinks(sentence, viewModel) + "</big>");
    const std::optional<Explanation>& explanation = viewModel.explanation;
    if (explanation && explanation->examination && explanation->systems.back()->traits().scheduled && !viewModel.altered
        && side.isEmpty())
        html += paragraph(dim(escaped(scheduleWords(viewModel))), 5);
    return html;
}

QString sumsHtml(const ViewModel& viewModel)
{
    if (viewModel.shot)
        return shotPartsHtml(viewModel);
    if (viewModel.contrasted)
        return contrastHtml(viewModel);
    QString html;
    for (const Section& section : viewModel.working.sections)
        html += sectionHtml(section);
    return html;
}

QString rayHtml(const ViewModel& viewModel)
{
    const RayTable* rays = viewModel.rays();
    if (rays == nullptr)
        return {};
    return dim(viewModel.ray == rays->deciding ? "Deciding ray, " : "Ray, ")
        + escaped(rays->wordsFor(rays->list[viewModel.ray])) + ": "
        + withObjectLinks(clearanceWords(*viewModel.line(), viewModel.execution->match().map), viewModel);
}

QString notesHtml(const ViewModel& viewModel)
{
    QString html = viewModel.bothWays ? sectionHtml(*viewModel.bothWays) : QString();
    const auto section = [&](std::string_view title, const std::vector<std::string>& lines) {
        constexpr std::size_t kMostLines = 8;
        html += lines.empty() ? "" : heading(title);
        for (const std::string& line : std::span(lines).first(std::min(lines.size(), kMostLines)))
            html += paragraph(escaped(line));
    };
    if (viewModel.explanation)
        section("Notes", viewModel.explanation->notes);
    std::vector<std::string> doubts;
    std::ranges::transform(viewModel.execution->context().doubts().all(), std::back_inserter(doubts), &Doubt::message);
    if (!viewModel.explanation && !viewModel.shot)
        section("Doubts", doubts);
    html += gunneryNotesHtml(viewModel);
    if (const QString fields = otherFieldsHtml(viewModel); !fields.isEmpty())
        html += heading("Other fields in the recording") + fields;
    return html;
}

} // namespace sightline
