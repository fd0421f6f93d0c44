#pragma once

#include "app/workbench/session/session.h"
#include "core/tools/audit/fit.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QPushButton;
class QRadioButton;

namespace sightline {

/// Fits rules or missing figures to the open match's claims, and saves them.
class FitDialog : public QDialog {
public:
    FitDialog(Session& session, QWidget* parent);

private:
    void start();
    void save();

    const Source m_source;
    const int m_threads;
    QRadioButton* m_figures;
    QLineEdit* m_keys;
    QLabel* m_result;
    QPushButton* m_save = nullptr;
    std::shared_ptr<const Fitting> m_fitting;
    Worker m_worker;
};

} // namespace sightline
