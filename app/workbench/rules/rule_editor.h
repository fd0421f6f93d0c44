#pragma once

#include "app/workbench/session/session.h"
#include "core/data/rules/listing.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QSlider;

namespace sightline {

/// One of B's rules: what it means, and the fields that change it.
class RuleEditor : public QWidget {
    Q_OBJECT

public:
    explicit RuleEditor(SideB& side);

    /// `remarks` follow its help.
    void present(const ListedRule& rule, const std::string& remarks);

private:
    void fitSlider(double value);

    SideB& m_side;
    ListedRule m_rule;
    double m_sliderStep = 1;
    QLabel* m_help;
    QLineEdit* m_text;
    QComboBox* m_choice;
    QSlider* m_slider;
    QLabel* m_error;
};

} // namespace sightline
