#include "app/workbench/inspector/inspector.h"

#include "app/scene/theme.h"
#include "app/workbench/inspector/gun_plot.h"
#include "app/workbench/inspector/miss_diagram.h"
#include "app/workbench/inspector/object_links.h"
#include "app/workbench/inspector/profile_view.h"
#include "app/workbench/inspector/ray_matrix.h"
#include "app/workbench/inspector/working.h"
#include "app/workbench/widgets/labels.h"
#include "core/tools/evidence/ticket_answer.h"
#include "core/tools/explain/reply.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QEvent>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QToolButton>

namespace sightline {
namespace {

QComboBox* unitBox(const char* name)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(8);
    box->setMaxVisibleItems(32);
    return box;
}

std::string replyFor(const ViewModel& viewModel)
{
    const Execution& execution = *viewModel.execution;
    if (viewModel.shot)
        return replyTo(*viewModel.shot, execution);
    return viewModel.selection.observer == kNoUnit
        ? replyTo(answerFor(execution, viewModel.selection.target, viewModel.snapshot.tick), execution)
        : replyTo(*viewModel.explanation, execution.context());
}

void addUnitItem(QComboBox& box, const Match& match, UnitIndex unit)
{
    box.addItem(qs(fmt::format("{}  ·  team {}", match.units[unit].label(), match.units[unit].team)), unit);
}

} // namespace

Inspector::Inspector(Session& session)
    : m_session(session)
    , m_target(unitBox("Target"))
    , m_observer(unitBox("Observer"))
    , m_swap(new QToolButton)
    , m_verdict(richLabel("verdict"))
    , m_sums(richLabel("sums"))
    , m_rays(new QWidget)
    , m_ray(richLabel("ray"))
    , m_notes(richLabel("notes"))
{
    for (QLabel* label : {m_verdict, m_ray}) {
        label->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::LinksAccessibleByMouse);
        connect(label, &QLabel::linkActivated, this,
            [&session](const QString& link) { session.showObject(linkedObject(link)); });
    }
    m_verdict->setMargin(10);
    m_verdict->setAutoFillBackground(true);
    m_verdict->setBackgroundRole(QPalette::Base);
    auto* rays = new QVBoxLayout(m_rays);
    rays->setContentsMargins(0, 6, 0, 0);
    rays->setSpacing(5);
    auto* matrix = new RayMatrix(session);
    connect(&session, &Session::viewModelChanged, matrix,
        [matrix, &session] { matrix->setVisible(session.viewModel()->rays() != nullptr); });
    rays->addWidget(matrix);
    rays->addWidget(m_ray);
    rays->addWidget(new ProfileView(session));

    auto* copy = new QPushButton("Copy a reply to the player");
    copy->setObjectName("copy reply");
    copy->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    connect(copy, &QPushButton::clicked, this,
        [&session] { QApplication::clipboard()->setText(qs(replyFor(*session.viewModel()))); });
    connect(&session, &Session::viewModelChanged, copy, [copy, &session] {
        copy->setVisible(!session.isEditing() && (session.viewModel()->explanation || session.viewModel()->shot));
    });

    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(8, 0, 8, 8);
    column->setSpacing(6);
    for (QWidget* part : std::initializer_list<QWidget*>{
             m_verdict, copy, m_sums, m_rays, new MissDiagram(session), new GunPlot(session), m_notes})
        column->addWidget(part);
    column->addStretch(1);
    auto* scroll = new QScrollArea;
    scroll->setWidget(page);
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addLayout(makePickers());
    layout->addWidget(scroll);
    setFocusProxy(m_target);
    setMinimumWidth(fontMetrics().averageCharWidth() * 40);

    connect(&session, &Session::opened, this, &Inspector::listUnits);
    connect(&session, &Session::selectionChanged, this, &Inspector::showSelection);
    connect(&session, &Session::viewModelChanged, this, &Inspector::showViewModel);
}

QLayout* Inspector::makePickers()
{
    m_swap->setText("⇅");
    m_swap->setToolTip("Swap observer and target (X)");
    m_swap->setAccessibleName("Swap observer and target");
    m_swap->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    auto* grid = new QGridLayout;
    grid->setContentsMargins(8, 6, 8, 0);
    grid->setVerticalSpacing(3);
    grid->addWidget(new QLabel("Target"), 0, 0);
    grid->addWidget(m_target, 0, 1);
    grid->addWidget(new QLabel("Observer"), 1, 0);
    grid->addWidget(m_observer, 1, 1);
    grid->addWidget(m_swap, 0, 2, 2, 1);
    grid->setColumnStretch(1, 1);
    connect(m_target, &QComboBox::activated, this,
        [this] { m_session.select({m_target->currentData().toUInt(), m_session.selection().observer}); });
    connect(m_observer, &QComboBox::activated, this,
        [this] { m_session.select({m_session.selection().target, m_observer->currentData().toUInt()}); });
    connect(m_swap, &QToolButton::clicked, this, [this] { m_session.swapRoles(); });
    return grid;
}

void Inspector::listUnits()
{
    m_target->clear();
    m_target->addItem("Nobody", kNoUnit);
    for (const auto& members : m_session.context().declaredTeams()->members) {
        for (const UnitIndex unit : members)
            addUnitItem(*m_target, m_session.match(), unit);
    }
}

void Inspector::showSelection()
{
    const Selection& selection = m_session.selection();
    m_target->setCurrentIndex(m_target->findData(selection.target));
    m_observer->clear();
    m_observer->addItem("Any enemy", kNoUnit);
    for (UnitIndex unit = 0; unit < m_session.context().unitCount() && selection.target != kNoUnit; ++unit) {
        if (!m_session.execution().teamsAt(m_session.playhead()).allied(unit, selection.target))
            addUnitItem(*m_observer, m_session.match(), unit);
    }
    m_observer->setCurrentIndex(m_observer->findData(selection.observer));
    m_observer->setEnabled(selection.target != kNoUnit);
}

void Inspector::showViewModel()
{
    if (!m_session.isOpen())
        return;
    const ViewModel& viewModel = *m_session.viewModel();
    m_verdict->setText(verdictHtml(viewModel));
    m_sums->setText(sumsHtml(viewModel));
    m_ray->setText(rayHtml(viewModel));
    m_notes->setText(notesHtml(viewModel));
    m_sums->setVisible(!m_sums->text().isEmpty());
    m_rays->setVisible(viewModel.line() != nullptr);
    m_swap->setEnabled(viewModel.observer() != kNoUnit);
}

void Inspector::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        showViewModel();
}

} // namespace sightline
