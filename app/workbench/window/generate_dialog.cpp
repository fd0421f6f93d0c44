#include "app/workbench/window/generate_dialog.h"

#include "app/scene/theme.h"
#include "app/workbench/window/map_scale_dialog.h"
#include "core/data/rules/rule_file.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>
#include <QStandardPaths>

namespace sightline {
namespace {

constexpr const char* kGeneratedGround = "Generated land (choose a map…)";

} // namespace

Path fulfil(const GenerateRequest& request, const Progress& progress)
{
    GenerateOptions options = request.options;
    options.map = mapOf(request.inputs);
    std::error_code ignored;
    std::filesystem::create_directories(request.output.parent_path(), ignored); // Saving says what went wrong.
    const Match match = generate(options, rulesOf(request.inputs), progress);
    Path path = request.output;
    for (int copy = 2; std::filesystem::exists(path, ignored); ++copy)
        path.replace_filename(fmt::format("{}-{}.slr", request.output.stem().string(), copy));
    save(match, path);
    return path;
}

GenerateDialog::GenerateDialog(QWidget* parent)
    : QDialog(parent)
    , m_scenario(new QComboBox)
    , m_description(new QLabel)
    , m_seed(new QSpinBox)
    , m_units(new QSpinBox)
    , m_duration(new QSpinBox)
    , m_rules(new QComboBox)
    , m_map(new QPushButton)
    , m_allChecks(new QCheckBox("Claim every check, not only what teams learn"))
    , m_folder(new QLineEdit)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("Generate a match");
    for (const char* name : namesOf(ScenarioKind{}))
        m_scenario->addItem(name);
    for (const std::string& name : presetNames())
        m_rules->addItem(qs(name));

    m_description->setMinimumWidth(fontMetrics().horizontalAdvance(qs(sheetOf(ScenarioKind::Wasteland).description)));
    m_seed->setRange(0, std::numeric_limits<int>::max());
    m_seed->setValue(1);
    m_duration->setObjectName("duration");
    m_duration->setRange(1, static_cast<int>(kLongestGenerated));
    m_duration->setSuffix(" s");
    m_map->setAutoDefault(false);
    m_folder->setObjectName("folder");
    m_folder->setText(QSettings()
            .value(
                "generatedFolder", QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation) + "/Sightline")
            .toString());

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* accept = buttons->addButton("Generate", QDialogButtonBox::AcceptRole);
    auto* form = new QFormLayout(this);
    form->addRow("&Scenario", m_scenario);
    form->addRow("", m_description);
    form->addRow("S&eed", m_seed);
    form->addRow("&Units", m_units);
    form->addRow("&Duration", m_duration);
    form->addRow("&Rules", m_rules);
    form->addRow("&Ground", m_map);
    form->addRow("", m_allChecks);
    form->addRow("Save &in", m_folder);
    form->addRow(buttons);
    accept->setDefault(true); // Only once it is in the dialog does the dialog hear of it.
    connect(m_scenario, &QComboBox::currentIndexChanged, this, &GenerateDialog::showScenario);
    connect(m_rules, &QComboBox::activated, this, [this] { m_rulesChosen = true; });
    connect(m_map, &QPushButton::clicked, this, &GenerateDialog::chooseMap);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::accepted, this, [this] { QSettings().setValue("generatedFolder", m_folder->text()); });
    showScenario();
}

ScenarioKind GenerateDialog::scenario() const
{
    return static_cast<ScenarioKind>(m_scenario->currentIndex());
}

void GenerateDialog::showScenario()
{
    const bool wasteland = scenario() == ScenarioKind::Wasteland;
    const ScenarioSheet& sheet = sheetOf(scenario());
    m_description->setText(qs(sheet.description));
    if (!m_rulesChosen)
        m_rules->setCurrentText(qs(sheet.rules));
    m_units->setRange(sheet.fewestUnits, sheet.mostUnits);
    m_units->setValue(sheet.units);
    m_units->setSuffix(wasteland ? " for each tile" : " in all");
    m_duration->setValue(static_cast<int>(sheet.duration));

    m_map->setText(kGeneratedGround);
    m_inputs = {};
}

void GenerateDialog::chooseMap()
{
    const Path map = QFileDialog::getOpenFileName(this, "Play on a map").toStdString();
    m_inputs = {};
    if (!map.empty() && askMapScale(this, map, {}, m_inputs.mapOptions))
        m_inputs.maps = {map};
    m_map->setText(m_inputs.maps.empty() ? kGeneratedGround : qs(map.filename().string()).replace('&', "&&"));
}

GenerateRequest GenerateDialog::request() const
{
    GenerateRequest request{{static_cast<std::uint64_t>(m_seed->value()), scenario(), m_units->value(),
                                m_duration->value(), m_allChecks->isChecked()},
        m_inputs,
        Path(m_folder->text().toStdString()) / fmt::format("{}-seed-{}.slr", nameOf(scenario()), m_seed->value())};
    request.inputs.rules = m_rules->currentText().toStdString();
    return request;
}

} // namespace sightline
