#include "app/workbench/inspector/shot_working.h"

#include "app/workbench/inspector/html.h"
#include "core/world/words/phrases.h"

namespace sightline {

QString shotPartsHtml(const ViewModel& viewModel)
{
    const ShotReport& report = *viewModel.shot;
    const QString table = "<table width='100%' cellspacing='0' cellpadding='1'>";
    QString html;
    if (report.miss) {
        const auto row = [](std::string_view name, const Offset& offset, const std::string& cause, bool strong) {
            const auto cell = [&](const QString& text, const char* align) {
                return QString("<td align='%1' style='white-space:nowrap; padding:0 4px'>%2</td>")
                    .arg(align, strong ? "<b>" + text + "</b>" : text);
            };
            const auto figure = [](double value) {
                return std::abs(value) < 0.005 ? QString("0") : QString::asprintf("%+.2f", value);
            };
            return (strong ? QString("<tr bgcolor='%1'>").arg(theme().panel.name()) : "<tr>") + cell(qs(name), "left")
                + cell(figure(offset.right), "right") + cell(figure(offset.up), "right")
                + "<td width='100%' style='padding-left:4px'>" + dim(offset.size() < 0.005 ? "" : escaped(cause))
                + "</td></tr>";
        };
        html += heading("Metres from the target's middle") + table + "<tr><td></td><td align='right'>"
            + dim("right&nbsp;") + "</td><td align='right'>" + dim("up&nbsp;") + "</td></tr>";
        for (const MissPart part : allOf<MissPart>()) {
            if (!report.causes[part].empty())
                html += row(partWords(part), report.miss->parts[part], report.causes[part], false);
        }
        html += row("in all", report.miss->whole, "", true) + "</table>";
    }
    return html;
}

QString gunneryNotesHtml(const ViewModel& viewModel)
{
    QString html;
    if (viewModel.shot && viewModel.shot->shot.gun) {
        const Gun& gun = *viewModel.shot->shot.gun;
        html += heading("The solution at the trigger") + "<table width='100%' cellspacing='0' cellpadding='1'>"
            + termRows({{"mode", std::string(nameOf(gun.mode)),
                            gun.tracker.overridden     ? "override"
                                : gun.tracker.tracking ? "tracking"
                                                       : ""},
                {"round", std::string(roundWords(gun.round)), secondsText(gun.solution.seconds) + " of flight"},
                {"range", metres(gun.sighted.range),
                    gun.handRange     ? "set by hand"
                        : gun.reading ? "off " + surfaceWords(gun.reading->surface, viewModel.context())
                                      : "not lased"},
                {"superelevation", fmt::format("{:.3f}°", superelevationOf(gun.sighted, gun.solution)), ""},
                {"lead", metres(length(gun.solution.lead)), ""}})
            + "</table>";
    }
    if (viewModel.shot && !viewModel.shot->notes.empty()) {
        html += heading("Notes");
        for (const std::string& note : viewModel.shot->notes)
            html += paragraph(escaped(note));
    }
    if (viewModel.ideal)
        html += heading("The ideal solution now") + paragraph(escaped(viewModel.ideal->summary));
    return html;
}

} // namespace sightline
