#include "app/workbench/audit/fit_dialog.h"

#include "app/scene/theme.h"
#include "app/workbench/widgets/labels.h"
#include "app/workbench/widgets/save_dialog.h"

#include <QDialogButtonBox>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QRadioButton>
#include <QScrollArea>
#include <QVBoxLayout>

namespace sightline {

FitDialog::FitDialog(Session& session, QWidget* parent)
    : QDialog(parent)
    , m_source(session.source())
    , m_threads(session.threads())
    , m_figures(new QRadioButton("The missing view range and camouflage of each vehicle type"))
    , m_keys(new QLineEdit)
    , m_result(plainLabel("fit result"))
{
    setWindowTitle("Fit to the server's claims");
    setAttribute(Qt::WA_DeleteOnClose);
    auto* rules = new QRadioButton("These rules, with commas between them:");
    m_keys->setObjectName("fit keys");
    m_keys->setPlaceholderText("foliage.bush, spotting.linger");
    if (const Audit* audit = session.audit()) {
        const auto key = std::ranges::find_if(audit->diagnoses, [](const Diagnosis& one) {
            return one.kind == DiagnosisKind::Key && std::holds_alternative<double>(one.value);
        });
        m_keys->setText(key != audit->diagnoses.end() ? qs(key->key) : "");
    }
    connect(rules, &QRadioButton::toggled, m_keys, &QWidget::setEnabled);
    m_keys->setEnabled(false);
    m_figures->setEnabled(session.match().unitsLackingFigures() > 0 || session.match().restsOnTypicalFigures());
    m_result->setText("The match is run again with many values, to find those that explain its claims best.");
    m_result->setAlignment(Qt::AlignTop);
    m_result->setMargin(6);
    auto* scroll = new QScrollArea;
    scroll->setWidget(m_result);
    scroll->setWidgetResizable(true);
    auto* bar = new QProgressBar;
    bar->hide();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton* fit = buttons->addButton("&Fit", QDialogButtonBox::ActionRole);
    fit->setObjectName("start fit");
    m_save = buttons->addButton("&Save…", QDialogButtonBox::ActionRole);
    m_save->setEnabled(false);

    auto* column = new QVBoxLayout(this);
    for (QWidget* part : std::initializer_list<QWidget*>{m_figures, rules, m_keys, bar, scroll, buttons})
        column->addWidget(part);
    (m_figures->isEnabled() ? m_figures : rules)->setChecked(true);
    fit->setDefault(true);
    resize(fontMetrics().averageCharWidth() * 84, fontMetrics().height() * 20);

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(fit, &QPushButton::clicked, this, &FitDialog::start);
    connect(m_save, &QPushButton::clicked, this, &FitDialog::save);
    connect(&m_worker, &Worker::progressed, bar, [bar](double done) { bar->setValue(static_cast<int>(100 * done)); });
    connect(&m_worker, &Worker::busyChanged, bar, &QWidget::setVisible);
    connect(&m_worker, &Worker::failed, m_result, &QLabel::setText);
}

void FitDialog::start()
{
    const std::vector<std::string> keys
        = m_figures->isChecked() ? std::vector<std::string>{} : split(m_keys->text().toStdString(), ", ;");
    if (keys.empty() && !m_figures->isChecked())
        return m_result->setText("Name at least one rule, as the Rules panel spells it.");
    m_save->setEnabled(false);
    m_worker.cancel();
    m_worker.submit(
        [this, keys, source = m_source, threads = m_threads](const Progress& progress) -> std::function<void()> {
            return [this, fitting = std::make_shared<const Fitting>(fitToClaims({source}, keys, {threads, progress}))] {
                m_fitting = fitting;
                m_result->setText(qs(fmt::to_string(fmt::join(fitting->lines(), "\n"))));
                m_save->setEnabled(true);
            };
        });
}

void FitDialog::save()
{
    const bool ofRules = m_fitting->values.front().unit.empty();
    const auto path = askWhereToSave(*this, "Save the fitted values", m_source.file.parent_path(),
        ofRules ? "Rule file (*.toml)" : "Table of figures (*.csv)");
    if (!path)
        return;
    m_worker.submit([=, this, fitting = m_fitting, source = m_source](const Progress&) -> std::function<void()> {
        checkOutput(*path, ofRules ? ".toml" : ".csv", source);
        saveFitting(*fitting, *path);
        return [=, this] {
            m_result->setText(
                m_result->text() + qs(fmt::format("\nSaved {}. Drop it on the window to use it.", path->string())));
        };
    });
}

} // namespace sightline
