#include "app/workbench/rules/rule_editor.h"

#include "app/scene/theme.h"
#include "app/workbench/widgets/labels.h"

#include <QComboBox>
#include <QLineEdit>
#include <QRegularExpression>
#include <QSlider>
#include <QVBoxLayout>

namespace sightline {

RuleEditor::RuleEditor(SideB& side)
    : m_side(side)
    , m_help(richLabel("rule help"))
    , m_text(new QLineEdit)
    , m_choice(new QComboBox)
    , m_slider(new QSlider(Qt::Horizontal))
    , m_error(plainLabel("rule error"))
{
    for (QWidget* field : std::initializer_list<QWidget*>{m_text, m_choice, m_slider})
        field->setAccessibleName("Value under B");
    m_help->setAlignment(Qt::AlignTop);
    m_help->setMinimumHeight(fontMetrics().lineSpacing() * 4);
    auto* fields = new QHBoxLayout;
    fields->addWidget(new QLabel("Under B"));
    fields->addWidget(m_text, 1);
    fields->addWidget(m_choice, 1);
    fields->addWidget(m_slider, 2);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(4, 2, 4, 2);
    column->addWidget(m_help);
    column->addLayout(fields);
    column->addWidget(m_error);
    m_error->hide();

    connect(m_text, &QLineEdit::editingFinished, this, [this] {
        if (m_text->isModified())
            m_side.edit(m_rule.key, m_text->text().toStdString());
    });
    connect(m_choice, &QComboBox::textActivated, this,
        [this](const QString& name) { m_side.edit(m_rule.key, name.toStdString()); });
    connect(m_slider, &QSlider::valueChanged, this, [this](int steps) {
        m_side.edit(m_rule.key, fmt::format("{:.9g}", steps * m_sliderStep), m_slider->isSliderDown());
    });
    connect(&side, &SideB::rejected, this, [this](const QString& message) {
        m_error->setText("Not changed: " + message);
        m_error->show();
        if (const auto place = QRegularExpression(R"(, column (\d+): )").match(message); place.hasMatch()) {
            m_text->setFocus();
            m_text->setCursorPosition(place.captured(1).toInt() - 1);
            m_text->cursorWordForward(true);
        }
    });
}

void RuleEditor::present(const ListedRule& rule, const std::string& remarks)
{
    const bool another = std::exchange(m_rule, rule).key != rule.key;
    const Measure& measure = rule.measure;
    const std::string range = measure.unit.empty()
        ? ""
        : fmt::format(" From {} to {} ({}).", measure.lowest, measure.highest, measure.unit);
    m_help->setText(QString("<b>%1</b><br>%2 <span style='color:%3'>%4</span>")
            .arg(qs(rule.key).toHtmlEscaped(), qs(rule.help + "." + range).toHtmlEscaped(), theme().dimText.name(),
                qs(remarks).toHtmlEscaped()));
    m_error->hide();

    const QString bare = rule.value.starts_with('[') ? qs(rule.value) : qs(rule.value).remove('"');
    const auto number = parseNumber(rule.value);
    m_text->setText(bare);
    m_text->setVisible(rule.choices.empty());
    m_choice->setVisible(!rule.choices.empty());
    m_slider->setVisible(number.has_value());
    m_choice->clear();
    for (const std::string& name : rule.choices)
        m_choice->addItem(qs(name));
    m_choice->setCurrentText(bare);
    setFocusProxy(rule.choices.empty() ? static_cast<QWidget*>(m_text) : m_choice);

    const QSignalBlocker quiet(m_slider);
    if (number && (another || *number > m_slider->maximum() * m_sliderStep))
        fitSlider(*number);
    if (number)
        m_slider->setValue(static_cast<int>(std::lround(*number / m_sliderStep)));
}

/// Most ranges are far wider than any sensible value, so the slider covers up to twice the present one.
void RuleEditor::fitSlider(double value)
{
    const Measure& measure = m_rule.measure;
    const double most = std::min({measure.highest, 1e6, std::max(2 * value, measure.fraction ? 1.0 : 10.0)});
    m_sliderStep = measure.unit == "count" || most > 20 ? 1 : most > 2 ? 0.1 : 0.01;
    m_slider->setRange(static_cast<int>(std::ceil(measure.lowest / m_sliderStep - kTolerance)),
        static_cast<int>(most / m_sliderStep + kTolerance));
}

} // namespace sightline
