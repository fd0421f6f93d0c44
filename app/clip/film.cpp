#include "app/clip/film.h"

#include "app/scene/annotations.h"
#include "app/scene/camera_rig.h"
#include "app/scene/compose.h"
#include "app/scene/theme.h"
#include "core/tools/compare/headline.h"

#include <QGuiApplication>
#include <QPainter>

namespace sightline {
namespace {

constexpr double kHeaderHeight = 26;

/// Text is 16 pixels or more at 720p. Smaller pictures give up room before they give up legibility.
double layoutScale(const ClipStyle& style)
{
    const double natural = std::min(style.height / 540.0, style.width / 720.0);
    return std::max(natural, std::min(0.92, natural * 1.38));
}

} // namespace

const std::shared_ptr<const Scenery>& Studio::scenery(NoteSide side, const MatchContext& context)
{
    Side& own = sideOf(side);
    if (!own.scenery || &own.scenery->world() != context.world.get()) {
        own.scenery = Scenery::of(context, m_scenery);
        own.map.setScenery(own.scenery);
    }
    return own.scenery;
}

ScenePainter& Studio::scene()
{
    if (!m_scene) {
        if (!Renderer3D::available())
            refuse("this layout needs OpenGL 3.3, which the display lacks; the map layout does not");
        m_scene.emplace();
    }
    return *m_scene;
}

Film::Film(ClipPlan plan, const ClipStyle& style, Studio& studio)
    : m_plan(std::move(plan))
    , m_style(style)
    , m_studio(studio)
    , m_pace(m_plan.a->match().clock().seconds(m_plan.from), m_plan.a->match().clock().seconds(m_plan.to), m_plan.notes)
    , m_font(QGuiApplication::font())
    , m_scale(layoutScale(style))
    , m_header(style.bare ? 0 : kHeaderHeight)
{
    const Clock& clock = m_plan.a->match().clock();
    if (m_plan.to < m_plan.from)
        refuse(
            "the clip would end, at {}, before it begins, at {}", clock.format(m_plan.to), clock.format(m_plan.from));
    if (m_pace.length() > kLongestClip)
        refuse("the clip would last {:.0f} s, and the limit is {} s", m_pace.length(), kLongestClip);
    if (m_pace.length() == 0 && m_plan.takes && style.format != ClipFormat::Png)
        refuse("every shot of the clip is dropped");
    if (style.format == ClipFormat::Png)
        m_plan.takes.reset(); // One picture must tell it all.
    if (style.layout == Layout::Sight && m_plan.selection.target == kNoUnit)
        refuse("the sight layout needs a vehicle to look from: choose a shot or an observer");
    if (style.layout == Layout::Eye && (m_plan.selection.target == kNoUnit || m_plan.selection.shot))
        refuse("the eye layout needs a check to look along: choose a target and an observer");

    m_font.setPixelSize(12);
    m_font.setHintingPreference(QFont::PreferNoHinting);
    m_sides.emplace_back(m_plan, m_plan.a, m_plan.b ? "A" : "");
    if (m_plan.b) {
        m_sides.emplace_back(m_plan, m_plan.b, "B");
        m_titles
            = {qs("A: " + m_plan.a->rules().name), qs("B: " + editWords(m_plan.a->context(), m_plan.b->context()))};
    }
    if (m_plan.a->match().isAltered())
        m_titles[0] = m_plan.b ? m_titles[0] + ", altered" : "Altered: not as played";
    m_pane = {style.width / m_scale / static_cast<double>(m_sides.size()), style.height / m_scale - m_header};
    double card = 0;
    for (BurnIn& side : m_sides)
        card = style.bare ? 0 : std::max(card, side.fitTo(m_font, m_pane));
    m_picture = {m_pane.width(), std::max(m_pane.height() / 2, m_pane.height() - card)};
    m_clipCamera.emplace(m_plan, m_picture);
}

int Film::frameCount() const
{
    return std::max(1, static_cast<int>(std::lround(m_pace.length() * m_style.framesPerSecond)));
}

int Film::keyFrame() const
{
    const double time = m_pace.clipTimeOf(m_plan.a->match().clock().seconds(m_plan.deciding.value_or(m_plan.from)));
    return static_cast<int>(std::ceil(time * m_style.framesPerSecond - 1e-6));
}

std::optional<QPointF> Film::pixelOf(const Vec3& point) const
{
    const auto place = m_onMap ? m_map.project(point) : m_camera.project(point);
    return place ? std::optional((*place + QPointF(0, m_header)) * m_scale) : std::nullopt;
}

TakeView Film::viewOf(int frame) const
{
    const std::optional<Take> take = m_plan.takeAt(instantOf(frame));
    if (take && (*m_plan.takes)[*take].view != TakeView::Usual)
        return (*m_plan.takes)[*take].view;
    if (m_style.layout == Layout::Sight || m_style.layout == Layout::Eye)
        return m_style.layout == Layout::Sight ? TakeView::Sight : TakeView::Eye;
    // The close-up would cover what the user has drawn.
    const bool drawnOn = std::ranges::any_of(m_plan.notes, [&](const Note& note) {
        return isDrawing(note.kind) && m_plan.deciding && note.showsAt(*m_plan.deciding, m_plan.a->match().clock());
    });
    if (take == Take::Evidence && !drawnOn)
        return m_plan.selection.shot ? TakeView::Target : TakeView::CloseUp;
    if (take == Take::Cause)
        return m_plan.causeView;
    return take == Take::Place ? TakeView::Wide : TakeView::Usual;
}

void Film::paintPicture(QPainter& painter, ViewModel& viewModel, int frame, NoteSide side)
{
    constexpr double kOversampling = 1.5;
    const Pace::Instant instant = instantOf(frame);
    const std::optional<Take> take = m_plan.takeAt(instant);
    const TakeView view = viewOf(frame);
    CameraRig rig;
    if (view == TakeView::Sight || view == TakeView::Eye) {
        rig.setMode(view == TakeView::Sight ? CameraMode::Sight : CameraMode::SpottersEye, nullptr);
        m_camera = rig.camera(viewModel, m_picture);
    }
    const bool aboard = rig.atObserver() || rig.atSight();
    if (!aboard)
        m_camera = m_clipCamera->camera(instant.seconds, view);
    m_onMap = view == TakeView::Map || (m_style.layout == Layout::Map && !aboard);
    if (viewModel.explanation && !m_style.bare && (!take || take >= Take::Evidence || view == TakeView::CloseUp))
        viewModel.closeUp = closeUpOf(
            *viewModel.explanation, viewModel.context(), viewModel.ray, view == TakeView::CloseUp ? 180 : 72);

    const std::shared_ptr<const Scenery>& scenery = m_studio.scenery(side, viewModel.context());
    DrawList list = compose(viewModel,
        {.throughObserver = rig.atObserver(),
            .throughSight = rig.atSight(),
            .overlays
            = {.shown = {}, .labels = m_style.bare || (take && take != Take::Place) ? Labels::Selection : Labels::All},
            .focus = m_clipCamera->focus(),
            .eye = m_onMap ? std::nullopt : std::optional(m_camera.eye),
            .scenery = scenery.get()});
    list.title = m_titles[side == NoteSide::B ? 1 : 0];
    list.hasRays = list.hasRays && !m_style.bare; // For their legend.
    list.closeUpFills = view == TakeView::CloseUp && list.closeUp;
    addNotes(list, viewModel, m_plan.notes, side);

    PickList unused;
    if (m_onMap) {
        m_map = m_clipCamera->map(instant.seconds);
        return m_studio.map(side).paint(painter, list, m_map, viewModel.snapshot.tick, unused);
    }
    const bool fine = m_style.quality == Quality::Fine;
    m_studio.scene().setScenery(scenery);
    m_studio.scene().setShadows(fine);
    const QImage picture = m_studio.scene().picture(list, m_camera, viewModel.snapshot.tick,
        aboard ? 0 : m_clipCamera->range(view), m_scale * (fine ? kOversampling : 1));
    if (picture.isNull())
        refuse("OpenGL did not draw the frame at {}", viewModel.context().clock().format(viewModel.snapshot.tick));
    painter.setRenderHint(QPainter::SmoothPixmapTransform, fine);
    painter.drawImage(QRectF({}, m_picture), picture);
    ScenePainter::paintOverlay(painter, list, m_camera, unused);
}

QImage Film::frame(int index)
{
    const Pace::Instant instant = instantOf(index);
    if (std::pair(instant.seconds, instant.speed) == m_lastInstant)
        return m_last;
    // A tick's verdict must not show before its time, so between two ticks it is the earlier one that is drawn.
    const double exact = instant.seconds * m_plan.a->match().clock().tickRate;
    const auto tick = std::min(m_plan.to, static_cast<Tick>(exact + 0.04));

    QImage image(m_style.width, m_style.height, QImage::Format_RGB32);
    image.setDevicePixelRatio(std::max(1.0, m_scale)); // QPainter takes a ratio under 1 as 1.
    image.fill(theme().panel);
    QPainter painter(&image);
    painter.scale(std::min(1.0, m_scale), std::min(1.0, m_scale));
    painter.setFont(m_font);
    painter.setRenderHint(QPainter::TextAntialiasing);
    if (!m_style.bare)
        paintClipHeader(painter, QRectF(0, 0, m_style.width / m_scale, kHeaderHeight), m_plan, instant);
    for (std::size_t side = m_sides.size(); side-- > 0;) {
        ViewModel viewModel(side == 0 ? m_plan.a : m_plan.b, tick, m_plan.selection, {}, ViewModel::Depth::Picture);
        viewModel.moveOn(exact - tick);
        painter.save();
        painter.translate(m_pane.width() * static_cast<double>(side), m_header);
        painter.setClipRect(QRectF({}, m_picture));
        paintPicture(painter, viewModel, index, side == 0 ? NoteSide::A : NoteSide::B);
        painter.setClipRect(QRectF({}, m_pane));
        if (!m_style.bare)
            m_sides[side].paint(painter, QRectF({}, m_pane).adjusted(0, m_picture.height(), 0, 0), viewModel, exact);
        if (side + 1 < m_sides.size())
            painter.fillRect(QRectF(m_pane.width() - 2, 0, 2, m_pane.height()), theme().window);
        painter.restore();
    }
    painter.end();
    image.setDevicePixelRatio(1);
    m_lastInstant = {instant.seconds, instant.speed};
    return m_last = image;
}

} // namespace sightline
