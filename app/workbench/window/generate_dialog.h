#pragma once

#include "core/data/import/source.h"
#include "core/tools/generate/generator.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace sightline {

struct GenerateRequest {
    GenerateOptions options;
    Source inputs; ///< Its rules and maps.
    Path output;
};

/// Generates and saves, under a numbered name if the one asked for is taken. Returns where.
Path fulfil(const GenerateRequest& request, const Progress& progress);

/// Asks what to generate. It deletes itself when closed.
class GenerateDialog : public QDialog {
    Q_OBJECT

public:
    explicit GenerateDialog(QWidget* parent);

    GenerateRequest request() const;

private:
    ScenarioKind scenario() const;
    void showScenario();
    void chooseMap();

    QComboBox* m_scenario;
    QLabel* m_description;
    QSpinBox* m_seed;
    QSpinBox* m_units;
    QSpinBox* m_duration;
    QComboBox* m_rules;
    bool m_rulesChosen = false;
    QPushButton* m_map;
    QCheckBox* m_allChecks;
    QLineEdit* m_folder;
    Source m_inputs;
};

} // namespace sightline
