#include "app/scene/theme.h"

#include <QApplication>
#include <QRegularExpression>

namespace sightline {
namespace {

Theme makeTheme(bool dark)
{
    const auto pick = [dark](QRgb onDark, QRgb onLight) { return QColor(dark ? onDark : onLight); };
    Theme made;
    made.dark = dark;
    made.window = pick(0x23272e, 0xeceef1);
    made.panel = pick(0x1a1d23, 0xffffff);
    made.line = pick(0x3a404a, 0xc9ced6);
    made.text = pick(0xe4e7ec, 0x1d2128);
    made.dimText = pick(0x9ba4b2, 0x59626f);
    made.accent = pick(0x3d7fd9, 0x2667c4);
    made.horizon = pick(0x8fa5b8, 0xdde7ef);
    made.zenith = pick(0x2f5c94, 0x86b2e2);
    made.rock = pick(0x7d7468, 0xb5aa9a);
    made.lowGround = pick(0x596d45, 0xa3b787);
    made.highGround = pick(0x8f8a62, 0xdcd4ae);
    made.unknownGround = pick(0x4b4f59, 0xb4b7bf);
    made.water = pick(0x2f6390, 0x6aa5d6);
    made.solid = pick(0x9aa0aa, 0x9a9ea6);
    made.approximate = pick(0xb3a9c9, 0x7e7399);
    made.foliage = pick(0x3f8f45, 0x3c8c48);
    made.litFoliage = pick(0xe5f05a, 0xd3d91c);
    made.smoke = pick(0xd7dae0, 0x7d828b);
    made.wreck = pick(0x3b3b3e, 0x55555a);
    made.open = pick(0x4fe0b0, 0x007f5c);
    made.covered = pick(0xf2d04b, 0x9a6c00);
    made.blocked = pick(0xff6f6f, 0xc4262e);
    made.uncertain = pick(0xc7a6ff, 0x7040c4);
    made.spotted = pick(0xff8a5c, 0xd4501c);
    made.lingering = pick(0xd9a35c, 0xb37a22);
    made.claim = pick(0x6fd3ff, 0x0072ad);
    made.changed = pick(0xff8ad8, 0xb0258a);
    made.note = pick(0xffb3ee, 0xf58ade);
    return made;
}

Theme& currentTheme()
{
    static Theme current = makeTheme(true);
    return current;
}

} // namespace

QColor Theme::team(TeamIndex index) const
{
    constexpr std::array<QRgb, 6> kColours{0x56a8f5, 0xf5933d, 0xd982c4, 0x4cc9a8, 0xe0d44e, 0xa5a9ff};
    const QColor colour(kColours[index % kColours.size()]);
    return dark ? colour : colour.darker(125);
}

QPalette Theme::palette() const
{
    QPalette made(blend(window, text, dark ? 0.07 : 0), window);
    made.setColor(QPalette::Base, panel);
    made.setColor(QPalette::AlternateBase, blend(panel, window, 0.5));
    made.setColor(QPalette::ToolTipBase, panel);
    made.setColor(QPalette::Highlight, accent);
    made.setColor(QPalette::HighlightedText, Qt::white);
    made.setColor(QPalette::PlaceholderText, dimText);
    made.setColor(QPalette::Link, claim);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        made.setColor(role, text);
        made.setColor(QPalette::Disabled, role, blend(text, window, 0.6));
    }
    return made;
}

const Theme& theme()
{
    return currentTheme();
}

void useDarkTheme(bool dark)
{
    currentTheme() = makeTheme(dark);
    QApplication::setPalette(theme().palette());
}

QString unbroken(QString text)
{
    static const QRegularExpression kNumberAndUnit("(\\d) (c?m|s|%)(?!\\w)");
    return text.replace(kNumberAndUnit, "\\1\u00a0\\2");
}

QColor Theme::of(Tone tone) const
{
    const std::array<QColor, kCountOf<Tone>> colours{text, dimText, line, open, covered, spotted, blocked, uncertain,
        lingering, claim, changed, QColor(255, 226, 130), lowGround, solid, approximate, foliage, smoke,
        QColor(Qt::black), panel, water};
    return colours[static_cast<std::size_t>(tone)];
}

QColor Theme::of(const Ink& ink) const
{
    return withAlpha(of(ink.tone), ink.opacity);
}

QColor withAlpha(QColor colour, double alpha)
{
    colour.setAlphaF(static_cast<float>(alpha));
    return colour;
}

QColor blend(const QColor& from, const QColor& to, double share)
{
    const auto channel = [share](int a, int b) { return static_cast<int>(std::lround(a + (b - a) * share)); };
    return {channel(from.red(), to.red()), channel(from.green(), to.green()), channel(from.blue(), to.blue())};
}

} // namespace sightline
