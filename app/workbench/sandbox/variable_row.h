#pragma once

#include "app/workbench/session/session.h"

#include <QWidget>

class QComboBox;

namespace sightline {

/// The sandbox's fields for the variables of the pair and of the world. It hides under rules that declare none.
class VariableRow : public QWidget {
    Q_OBJECT

public:
    explicit VariableRow(Session& session);

private:
    void listVariables();
    void showValue();
    void applyValue();

    using Place = std::pair<UnitIndex, std::uint32_t>; ///< Its unit, or kNoUnit, and its index in the rules.
    const Variable& variableAt(const Place& key) const;

    Session& m_session;
    QComboBox* m_name;
    QComboBox* m_value;
    std::vector<Place> m_keys;
};

} // namespace sightline
