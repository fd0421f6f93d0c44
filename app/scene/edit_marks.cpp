#include "app/scene/edit_marks.h"

#include "app/scene/theme.h"

namespace sightline {
namespace {

void addOutline(DrawList& list, const Bounds& bounds, const QColor& colour, double width, Qt::PenStyle style)
{
    const double z = bounds.center().z;
    const auto& [low, high] = bounds;
    const std::array<Vec3, 4> corners{{{low.x, low.y, z}, {high.x, low.y, z}, {high.x, high.y, z}, {low.x, high.y, z}}};
    for (std::size_t index = 0; index < corners.size(); ++index)
        list.strokes.push_back({{corners[index], corners[(index + 1) % corners.size()]}, colour, width, style});
}

} // namespace

void addEditMarks(DrawList& list, const ViewModel& viewModel, const std::optional<Thing>& chosen)
{
    for (const auto& [thing, change] : viewModel.alterations.changes) {
        const Bounds was = thing.kind == Thing::Kind::Unit
            ? Bounds{}
            : boundsOf(thing, viewModel.execution->context(), viewModel.snapshot);
        const Bounds is = boundsOf(thing, viewModel.context(), viewModel.snapshot);
        if (was.empty())
            continue;
        addOutline(list, was, theme().text, 1, Qt::DotLine);
        if (is.empty())
            list.marks.push_back({was.center(), Glyph::Cross, theme().changed, 5, qs(thing.id + ", deleted")});
        else
            list.strokes.push_back({{was.center(), is.center()}, theme().text, 1, Qt::DotLine});
    }
    const Bounds bounds = chosen ? boundsOf(*chosen, viewModel.context(), viewModel.snapshot) : Bounds{};
    if (bounds.empty())
        return;
    addOutline(list, bounds.padded(0.3), theme().accent, 2, Qt::SolidLine);
    if (chosen->kind != Thing::Kind::Unit)
        list.marks.push_back({bounds.center(), Glyph::Dot, theme().accent, 3, qs(chosen->id)});
}

} // namespace sightline
