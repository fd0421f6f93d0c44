#include "app/workbench/sandbox/sandbox_panel.h"

#include "app/scene/theme.h"
#include "app/workbench/sandbox/variable_row.h"
#include "app/workbench/widgets/save_dialog.h"
#include "core/foundation/output_file.h"
#include "core/tools/edits/scene.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QMenu>
#include <QPushButton>

namespace sightline {
namespace {

QPushButton* sandboxButton(const char* text, const char* tip)
{
    auto* button = new QPushButton(text);
    button->setObjectName(text);
    button->setToolTip(tip);
    return button;
}

/// Those on the selected check's rays, and those that light it.
std::vector<Thing> thingsBearingOn(const ViewModel& viewModel)
{
    std::vector<Thing> things;
    if (!viewModel.explanation || !viewModel.explanation->examination)
        return things;
    const Map& map = viewModel.context().match->map;
    for (const std::string& id : viewModel.explanation->examination->objects) {
        const auto has = [&](const auto& list) { return std::ranges::count(list, id, &MapObject::id) > 0; };
        if (has(map.foliage) || has(map.solids) || has(map.lamps))
            things.push_back({has(map.foliage) ? Thing::Kind::Foliage
                    : has(map.solids)          ? Thing::Kind::Solid
                                               : Thing::Kind::Lamp,
                id});
    }
    return things;
}

} // namespace

SandboxPanel::SandboxPanel(Session& session)
    : m_session(session)
    , m_thing(new QComboBox)
    , m_delete(sandboxButton("Delete", "Take it out of the match (Delete, in a view)"))
{
    QPushButton* add = sandboxButton("Add", "Place a unit, a plant, a wall or a lamp");
    add->setMenu(new QMenu(add));
    m_thing->setObjectName("What to change");
    m_thing->setAccessibleName("What to change");
    m_thing->setPlaceholderText("Click a unit or an object");
    m_thing->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    QPushButton* keep = sandboxButton("Keep as B", "Compare the whole match with and without these edits");
    QPushButton* save = sandboxButton("Save edits…", "As a map log, which --map-b reads");
    QPushButton* reset = sandboxButton("Put all back", "Drop every edit");

    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    grid->setContentsMargins(6, 6, 6, 4);
    grid->setSpacing(4);
    grid->addWidget(add, 0, 0);
    grid->addWidget(m_delete, 0, 1);
    grid->addWidget(m_thing, 1, 0, 1, 2);
    addFields(*grid);
    grid->addWidget(new VariableRow(session), 6, 0, 1, 2);
    grid->addWidget(keep, 7, 0, 1, 2);
    grid->addWidget(save, 8, 0);
    grid->addWidget(reset, 8, 1);
    grid->setRowStretch(9, 1);
    setWidget(page);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusProxy(add);

    Sandbox& sandbox = session.sandbox();
    connect(add->menu(), &QMenu::aboutToShow, this, [this, add] { listAdditions(*add->menu()); });
    connect(m_delete, &QPushButton::clicked, this, [&sandbox] { sandbox.remove(Thing(*sandbox.chosen())); });
    connect(reset, &QPushButton::clicked, this, [&sandbox] { sandbox.setEdits({}); });
    connect(keep, &QPushButton::clicked, &session, &Session::keepSandboxAsB);
    connect(save, &QPushButton::clicked, this, [this] {
        if (const auto path
            = askWhereToSave(*this, "Save the edits", m_session.source().file.parent_path(), "Map log (*.map.jsonl)"))
            saveEdits(*path);
    });
    connect(
        m_thing, &QComboBox::activated, this, [this, &sandbox](int index) { sandbox.choose(Thing(m_things[index])); });
    connect(&sandbox, &Sandbox::chosenChanged, this, &SandboxPanel::listThings);
    connect(&session, &Session::viewModelChanged, this, [=, this, &session, &sandbox] {
        listThings();
        for (QPushButton* button : {keep, save})
            button->setEnabled(!(session.isScene() ? sandbox.edits().ofTheMap() : sandbox.edits()).empty());
        reset->setEnabled(!sandbox.edits().empty());
    });
}

void SandboxPanel::addFields(QGridLayout& grid)
{
    struct Sheet {
        const char* name;
        const char* suffix;
        double least;
        double most;
        double step;
        int decimals;
    };
    constexpr std::array<Sheet, FieldCount> kSheets{
        {{"East", " m east", -9999, 9999, 0.5, 1}, {"North", " m north", -9999, 9999, 0.5, 1},
            {"Turn", "° turned", -180, 180, 5, 1}, {"Turret", "° turret", -180, 180, 5, 1},
            {"Width", " % wide", 5, 2000, 10, 0}, {"Height", " % high", 5, 2000, 10, 0},
            {"View range", " m view", 0, 100'000, 10, 0}, {"Camouflage", " camo", 0, 1, 0.01, 3}}};
    for (int field = 0; const auto& [name, suffix, least, most, step, decimals] : kSheets) {
        auto* box = m_fields[field] = new QDoubleSpinBox;
        box->setObjectName(name);
        box->setAccessibleName(name);
        box->setSuffix(suffix);
        box->setDecimals(decimals);
        box->setRange(least, most);
        box->setSingleStep(step);
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        box->installEventFilter(this);
        grid.addWidget(box, 2 + field / 2, field % 2);
        connect(
            box, &QDoubleSpinBox::valueChanged, this, [this, own = static_cast<Field>(field++)] { applyField(own); });
        connect(box, &QDoubleSpinBox::editingFinished, this, [this] { m_gesture = 0; });
    }
}

/// A number has no letters, and each of its changes is a step of the window's own history.
bool SandboxPanel::eventFilter(QObject* field, QEvent* event)
{
    const auto* key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
    if (key != nullptr && key->key() >= Qt::Key_A && key->key() <= Qt::Key_Z
        && (!key->modifiers().testFlag(Qt::ControlModifier) || key->key() == Qt::Key_Z))
        return true;
    return QScrollArea::eventFilter(field, event);
}

void SandboxPanel::listAdditions(QMenu& menu)
{
    menu.clear();
    const auto offer = [this](QMenu& into, const std::string& text, const Alterations::Addition& addition) {
        into.addAction(
            qs(text).replace('&', "&&"), this, [this, addition] { m_session.sandbox().takeInHand(addition); });
    };
    std::vector<Unit> units;
    try {
        units = unitsOnOffer(m_session.source(), m_session.execution().rules());
    } catch (const InputError& error) {
        Q_EMIT m_session.warned(qs(error.what()));
        units = unitsOnOffer({}, m_session.execution().rules());
    }
    std::vector<std::string> teams = m_session.context().declaredTeams()->names;
    // Colours go by the order in which teams come, so the first must be blue.
    if (teams.size() < 2)
        teams.emplace_back(teams.empty() || teams.front() == "red" ? "blue" : "red");
    for (const std::string& team : teams) {
        QMenu* own = menu.addMenu(qs("A unit of " + team).replace('&', "&&"));
        for (Unit unit : units) {
            unit.team = team;
            offer(*own, unit.name, {{Thing::Kind::Unit, "placed"}, {}, {}, std::make_shared<const Unit>(unit)});
        }
    }
    menu.addSeparator();
    offer(menu, "A bush", {{Thing::Kind::Foliage, "new-bush"}, {}, FoliageKind::Bush});
    offer(menu, "A sparse bush", {{Thing::Kind::Foliage, "new-bush"}, {}, FoliageKind::Sparse});
    offer(menu, "A tree's crown", {{Thing::Kind::Foliage, "new-tree"}, {}, FoliageKind::Canopy});
    offer(menu, "A wall", {{Thing::Kind::Solid, "new-wall"}, {}});
    offer(menu, "A lamp", {{Thing::Kind::Lamp, "new-lamp"}, {}});
}

/// The pair, what bears on its check, and whatever has been changed or clicked.
void SandboxPanel::listThings()
{
    if (!m_session.isEditing())
        return;
    const ViewModel& viewModel = *m_session.viewModel();
    const Sandbox& sandbox = m_session.sandbox();
    const std::vector<Unit>& units = viewModel.context().match->units;
    std::vector<Thing> things;
    const auto list = [&](const Thing& thing) {
        if (std::ranges::count(things, thing) == 0 && !sandbox.edits().changeOf(thing).removed)
            things.push_back(thing);
    };
    for (const UnitIndex unit : {viewModel.selection.target, viewModel.observer()}) {
        if (unit != kNoUnit && viewModel.snapshot.unitStates[unit].placed)
            list({Thing::Kind::Unit, units[unit].id});
    }
    std::ranges::for_each(thingsBearingOn(viewModel), list);
    std::ranges::for_each(sandbox.edits().additions, list, &Alterations::Addition::thing);
    for (const auto& [thing, change] : sandbox.edits().changes)
        list(thing);
    if (sandbox.chosen() && !boundsOf(*sandbox.chosen(), viewModel.context(), viewModel.snapshot).empty())
        list(*sandbox.chosen());
    m_things = things;
    m_thing->clear();
    for (const Thing& thing : things) {
        const auto unit = thing.kind == Thing::Kind::Unit ? std::ranges::find(units, thing.id, &Unit::id) : units.end();
        m_thing->addItem(qs(unit != units.end() ? unit->label() : thing.id));
    }
    const auto chosen = sandbox.chosen() ? std::ranges::find(things, *sandbox.chosen()) : things.end();
    m_thing->setCurrentIndex(chosen == things.end() ? -1 : static_cast<int>(chosen - things.begin()));
    showChange();
}

void SandboxPanel::showChange()
{
    const Thing* thing = m_thing->currentIndex() < 0 ? nullptr : &m_things[m_thing->currentIndex()];
    const Alterations::Change change = m_session.sandbox().edits().changeOf(thing != nullptr ? *thing : Thing{});
    const ViewModel& viewModel = *m_session.viewModel();
    const std::vector<Unit>& units = viewModel.context().match->units;
    const auto unit = thing != nullptr && thing->kind == Thing::Kind::Unit
        ? std::ranges::find(units, thing->id, &Unit::id)
        : units.end();
    const UnitStats* stats
        = unit == units.end() ? nullptr : &viewModel.statsOf(static_cast<UnitIndex>(unit - units.begin()));
    std::array<double, FieldCount> values{
        change.east, change.north, change.turn, change.turret, 100 * change.width, 100 * change.height};
    if (stats != nullptr) {
        values[ViewRange] = stats->viewRange.value_or(0);
        values[Camo] = stats->camo.value_or(0);
    }
    for (int field = 0; field < FieldCount; ++field) {
        QDoubleSpinBox* box = m_fields[field];
        const QSignalBlocker quiet(box);
        // Setting it would retype a number that is half typed, and a unit's figures come back a moment late.
        if (std::abs(box->value() - values[field]) > kTolerance
            && !(field >= ViewRange && m_gesture != 0 && box->hasFocus()))
            box->setValue(values[field]);
        box->setEnabled(field == Turret || field >= ViewRange ? stats != nullptr : thing != nullptr);
    }
    m_delete->setEnabled(thing != nullptr);
}

void SandboxPanel::applyField(Field field)
{
    if (m_thing->currentIndex() < 0)
        return;
    Sandbox& sandbox = m_session.sandbox();
    const Thing thing = m_things[m_thing->currentIndex()];
    Alterations::Change change = sandbox.edits().changeOf(thing);
    const double value = m_fields[field]->value();
    if (field >= ViewRange)
        (field == ViewRange ? change.viewRange : change.camo) = value;
    else
        *std::array{&change.east, &change.north, &change.turn, &change.turret, &change.width, &change.height}[field]
            = field >= Width ? value / 100 : value;
    m_gesture = m_gesture != 0 ? m_gesture : sandbox.newGesture();
    sandbox.change(thing, change, m_gesture);
}

void SandboxPanel::saveEdits(const Path& path)
{
    m_session.saver().enqueue([this, path, source = m_session.source(), make = m_session.editLogMaker(),
                                  edits = m_session.sandbox().edits()](const Progress&) -> std::function<void()> {
        checkOutput(path, ".jsonl", source);
        writeText(path, make());
        return [this, path, edits] {
            m_session.sandbox().markSaved(m_session.isScene() ? edits.ofTheMap() : edits);
            Q_EMIT saved(qs("Saved " + path.string()));
        };
    });
}

} // namespace sightline
