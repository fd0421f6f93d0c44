#include "app/workbench/sandbox/variable_row.h"

#include "app/scene/theme.h"
#include "core/data/match/variables.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>

namespace sightline {

VariableRow::VariableRow(Session& session)
    : m_session(session)
    , m_name(new QComboBox)
    , m_value(new QComboBox)
{
    m_name->setObjectName("Variable");
    m_name->setAccessibleName("Variable");
    m_name->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_value->setObjectName("Its value");
    m_value->setAccessibleName("Its value");
    m_value->setEditable(true);
    m_value->setInsertPolicy(QComboBox::NoInsert);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->addWidget(m_name, 1);
    row->addWidget(new QLabel("is"));
    row->addWidget(m_value, 1);

    connect(m_name, &QComboBox::activated, this, &VariableRow::showValue);
    connect(m_value, &QComboBox::activated, this, &VariableRow::applyValue);
    connect(m_value->lineEdit(), &QLineEdit::returnPressed, this, &VariableRow::applyValue);
    connect(&session, &Session::viewModelChanged, this, &VariableRow::listVariables);
}

const Variable& VariableRow::variableAt(const Place& key) const
{
    return m_session.viewModel()->context().program().variablesOf(key.first)[key.second];
}

void VariableRow::listVariables()
{
    const ViewModel& viewModel = *m_session.viewModel();
    const int chosen = std::max(0, m_name->currentIndex());
    m_keys.clear();
    m_name->clear();
    for (const UnitIndex unit : m_session.isEditing() && viewModel.explanation
            ? std::vector{viewModel.selection.target, viewModel.observer(), kNoUnit}
            : std::vector<UnitIndex>{}) {
        for (std::uint32_t index = 0; const Variable& variable : viewModel.context().program().variablesOf(unit)) {
            m_keys.emplace_back(unit, index++);
            m_name->addItem(
                qs(fmt::format("{}: {}", unit == kNoUnit ? "world" : viewModel.context().label(unit), variable.name)));
        }
    }
    setVisible(!m_keys.empty());
    m_name->setCurrentIndex(std::min(chosen, m_name->count() - 1));
    showValue();
}

void VariableRow::showValue()
{
    if (m_keys.empty())
        return;
    const auto [unit, index] = m_keys[m_name->currentIndex()];
    const Variable& variable = variableAt({unit, index});
    const TickVariables& values = *m_session.viewModel()->snapshot.variables;
    std::set<std::string> choices(variable.words.begin(), variable.words.end());
    choices.insert(valueWords(variable.fallback));
    if (variable.type == ValueType::Flag)
        choices = {"false", "true"};
    m_value->clear();
    for (const std::string& choice : choices)
        m_value->addItem(qs(choice));
    m_value->setEditText(qs(valueWords(values.decoded(values.at(unit, index), variable.type))));
}

/// Text that is no value of the variable's type is put back.
void VariableRow::applyValue()
{
    if (!m_session.isEditing() || m_keys.empty())
        return;
    const Place place = m_keys[m_name->currentIndex()];
    const Alterations::VariableKey key{
        place.first == kNoUnit ? "" : m_session.viewModel()->context().match->units[place.first].id,
        variableAt(place).name};
    const std::string text = m_value->currentText().trimmed().toStdString();
    const ValueType type = variableAt(place).type;
    Alterations sandbox = m_session.sandbox().edits();
    if (type == ValueType::Word)
        sandbox.variables[key] = text;
    else if (type == ValueType::Flag && hasTag({"true", "false"}, text))
        sandbox.variables[key] = equalsIgnoringCase(text, "true");
    else if (const auto number = parseNumber(text); number && type == ValueType::Number)
        sandbox.variables[key] = *number;
    m_session.sandbox().setEdits(sandbox);
}

} // namespace sightline
