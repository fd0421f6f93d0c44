#include "app/workbench/views/sandbox_bar.h"

#include "app/scene/theme.h"
#include "app/workbench/views/variable_row.h"
#include "app/workbench/widgets/labels.h"

#include <QAction>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QGridLayout>
#include <QPainter>
#include <QPushButton>

#include <set>

namespace sightline {
namespace {

QDoubleSpinBox* offsetBox(const char* name, const char* unit, double reach, double step)
{
    auto* box = new QDoubleSpinBox;
    box->setObjectName(name);
    box->setAccessibleName(name);
    box->setSuffix(unit);
    box->setDecimals(1);
    box->setRange(-reach, reach);
    box->setSingleStep(step);
    box->setMinimumWidth(60);
    return box;
}

} // namespace

SandboxBar::SandboxBar(Session& session)
    : m_session(session)
    , m_toggle(new QAction("Sandbox", this))
    , m_thing(new QComboBox)
    , m_east(offsetBox("East", " m east", 9999, 0.5))
    , m_north(offsetBox("North", " m north", 9999, 0.5))
    , m_turret(offsetBox("Turret", "° turret", 180, 5))
{
    m_toggle->setCheckable(true);
    m_toggle->setShortcut(Qt::Key_B);
    m_toggle->setToolTip("Move things and watch the verdict (B)");
    m_toggle->setEnabled(false);
    m_thing->setAccessibleName("What to move");
    m_thing->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_thing->setMinimumContentsLength(6);
    QLabel* hint = plainLabel("sandbox hint");
    hint->setText("Sandbox: drag a tank or a bush; Shift+drag turns a turret. The recording is untouched.");
    auto* reset = new QPushButton("Put all back");

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(12, 4, 6, 4);
    grid->setVerticalSpacing(3);
    grid->addWidget(hint, 0, 0, 1, 5);
    for (int column = 0; QWidget * part : std::initializer_list<QWidget*>{m_thing, m_east, m_north, m_turret, reset})
        grid->addWidget(part, 1, column++);
    grid->addWidget(new VariableRow(session), 2, 0, 1, 4);
    grid->setColumnStretch(0, 1);

    connect(m_toggle, &QAction::triggered, this, [this](bool on) {
        m_session.setSandbox(on ? std::optional(Alterations{}) : std::nullopt);
        if (on)
            m_east->setFocus();
    });
    connect(reset, &QPushButton::clicked, this, [this] { m_session.setSandbox(Alterations{}); });
    connect(m_thing, &QComboBox::activated, this, &SandboxBar::showMove);
    for (QDoubleSpinBox* box : {m_east, m_north, m_turret})
        connect(box, &QDoubleSpinBox::valueChanged, this, &SandboxBar::applyMove);
    connect(&session, &Session::viewModelChanged, this, &SandboxBar::listThings);
    connect(&session, &Session::moved, this, [this](const Movable& thing) {
        if (const auto found = std::ranges::find(m_things, thing); found != m_things.end())
            m_thing->setCurrentIndex(static_cast<int>(found - m_things.begin()));
    });
    hide();
}

/// The pair, the foliage on its rays, and whatever has been moved off them.
void SandboxBar::listThings()
{
    const ViewModel& viewModel = *m_session.viewModel();
    const auto& sandbox = m_session.sandbox();
    m_toggle->setEnabled(sandbox || (viewModel.explanation && viewModel.explanation->examination && !viewModel.sideB));
    m_toggle->setChecked(sandbox.has_value());
    setVisible(sandbox.has_value());
    if (!sandbox || !viewModel.explanation)
        return;

    std::set<std::uint32_t> foliage;
    for (const auto& [index, move] : sandbox->foliage)
        foliage.insert(index);
    for (const ExplainedRay& ray : viewModel.explanation->rays.list) {
        if (ray.line.blocker && ray.line.blocker->kind == ObstacleKind::Tree)
            foliage.insert(ray.line.blocker->index);
        for (const Cover& cover : ray.line.foliage)
            foliage.insert(cover.crossing.index);
    }
    std::vector<Movable> things{{false, viewModel.selection.target}, {false, viewModel.observer()}};
    for (const std::uint32_t index : foliage)
        things.push_back({true, index});
    if (things != m_things) {
        const Movable chosen = m_thing->currentIndex() < 0 ? things.front() : m_things[m_thing->currentIndex()];
        m_things = things;
        m_thing->clear();
        for (const auto& [isFoliage, index] : things)
            m_thing->addItem(
                qs(isFoliage ? m_session.match().map.foliage[index].id : m_session.context().label(index)));
        m_thing->setCurrentIndex(
            static_cast<int>((std::ranges::find(things, chosen) - things.begin()) % std::ssize(things)));
    }
    showMove();
}

void SandboxBar::showMove()
{
    const Movable& thing = m_things[m_thing->currentIndex()];
    const Alterations::Move move = m_session.moveOf(thing);
    for (const auto& [box, value] :
        {std::pair(m_east, move.east), std::pair(m_north, move.north), std::pair(m_turret, move.turret)}) {
        const QSignalBlocker quiet(box);
        if (box->value() != value) // Setting it would retype a number that is half typed.
            box->setValue(value);
    }
    m_turret->setEnabled(!thing.foliage);
}

void SandboxBar::applyMove()
{
    if (m_session.sandbox() && m_thing->currentIndex() >= 0)
        m_session.move(m_things[m_thing->currentIndex()], {m_east->value(), m_north->value(), m_turret->value()});
}

void SandboxBar::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), blend(theme().window, theme().accent, 0.18));
    painter.fillRect(0, 0, 4, height(), theme().accent);
}

} // namespace sightline
