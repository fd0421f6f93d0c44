#include "app/workbench/notes/note_panel.h"

#include "app/scene/annotations.h"
#include "app/scene/theme.h"
#include "app/workbench/widgets/labels.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QShortcut>
#include <QToolButton>

namespace sightline {
namespace {

/// The one number that a kind of note has.
struct NoteAmount {
    double Note::* field;
    const char* label;
    const char* unit;
    double least;
    double most;
    double step;
};

std::optional<NoteAmount> amountOf(NoteKind kind)
{
    switch (kind) {
    case NoteKind::Circle: return NoteAmount{&Note::radius, "Radius", " m", 0.1, 100'000, 1};
    case NoteKind::Slow: return NoteAmount{&Note::speed, "Speed", "×", Note::kSlowest, 1, 0.05};
    case NoteKind::Hold: return NoteAmount{&Note::seconds, "Lasts", " s", 0, Note::kLongestHold, 0.5};
    default: return std::nullopt;
    }
}

} // namespace

NotePanel::NotePanel(Session& session, const QList<QAction*>& adding)
    : m_session(session)
    , m_hint(plainLabel("note hint"))
    , m_list(new QListWidget)
    , m_form(new QFormLayout)
    , m_text(new QLineEdit)
    , m_from(new QLineEdit)
    , m_to(new QLineEdit)
    , m_follows(new QComboBox)
    , m_side(new QComboBox)
    , m_amount(new QDoubleSpinBox)
{
    auto* buttons = new QGridLayout;
    buttons->setSpacing(3);
    for (int index = 0; QAction * action : adding) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        buttons->addWidget(button, index / 3, index % 3);
        ++index;
    }
    m_list->setAccessibleName("Notes");
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 6, 6, 6);
    column->addLayout(buttons);
    column->addWidget(m_hint);
    column->addWidget(m_list, 1);
    column->addWidget(makeForm());
    setFocusProxy(m_list);

    // Not the current row, which the list picks for itself on getting the focus.
    connect(m_list, &QListWidget::itemSelectionChanged, this, [this] {
        if (!m_list->selectedItems().isEmpty())
            m_session.showNote(Note(m_session.notebook().notes()[m_list->row(m_list->selectedItems().front())]));
    });
    connect(m_list, &QListWidget::itemClicked, this, [this] {
        if (const auto note = m_session.notebook().selected())
            m_session.showNote(*note);
    });
    connect(&session.notebook(), &Notebook::changed, this, &NotePanel::refresh);
    connect(&session.notebook(), &Notebook::toolChanged, this, &NotePanel::refresh);
}

QWidget* NotePanel::makeForm()
{
    auto* fields = new QWidget;
    auto* remove = new QPushButton("Delete");
    fields->setLayout(m_form);
    m_form->setContentsMargins(0, 0, 0, 0);
    m_text->setObjectName("note text");
    m_amount->setKeyboardTracking(false);
    m_follows->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_form->addRow("Text", m_text);
    m_form->addRow("From", m_from);
    m_form->addRow("To", m_to);
    m_form->addRow("Follows", m_follows);
    m_side->setObjectName("note side");
    m_side->addItems({"both sides", "only A", "only B"});
    m_form->addRow("Shown on", m_side);
    m_form->addRow("Radius", m_amount);
    m_form->addRow("", remove);

    const auto onTyped = [this](QLineEdit* field, const std::function<void(Note&, const std::string&)>& edit) {
        connect(field, &QLineEdit::editingFinished, this, [this, field, edit] {
            if (field->isModified())
                change([&](Note& note) { edit(note, field->text().toStdString()); });
        });
        // Then the keys are commands again.
        const auto leave = [this] { m_list->setFocus(); };
        connect(field, &QLineEdit::returnPressed, this, leave);
        new QShortcut(Qt::Key_Escape, field, this, leave, Qt::WidgetShortcut);
    };
    const auto seconds = [this](const std::string& text) {
        return m_session.match().clock().seconds(m_session.match().parseTime(text));
    };
    onTyped(m_text, [](Note& note, const std::string& text) { note.text = text; });
    onTyped(m_to, [=](Note& note, const std::string& text) { note.to = seconds(text); });
    onTyped(m_from, [=](Note& note, const std::string& text) {
        const double before = std::exchange(note.from, seconds(text));
        note.to += note.from > note.to ? note.from - before : 0;
    });
    connect(m_amount, &QDoubleSpinBox::valueChanged, this,
        [this](double value) { change([&](Note& note) { note.*amountOf(note.kind)->field = value; }); });
    connect(m_follows, &QComboBox::activated, this, [this](int row) {
        change([&](Note& note) {
            note.at = row > 0
                ? Anchor{m_session.match().units[row - 1].id}
                : Anchor{"", placeOf(note.at, *m_session.viewModel()).value_or(m_session.notebook().viewpoint().focus)};
        });
    });
    connect(m_side, &QComboBox::activated, this,
        [this](int row) { change([&](Note& note) { note.side = static_cast<NoteSide>(row); }); });
    connect(remove, &QPushButton::clicked, &m_session.notebook(), &Notebook::removeSelected);
    fields->hide();
    return fields;
}

void NotePanel::change(const std::function<void(Note&)>& edit)
{
    std::optional<Note> note = m_session.notebook().selected();
    if (!note)
        return;
    try {
        edit(*note);
    } catch (const InputError& error) {
        refresh();
        return m_hint->setText(qs(error.what()));
    }
    m_session.notebook().changeSelected(*note);
}

void NotePanel::beginTyping()
{
    const std::optional<Note>& note = m_session.notebook().selected();
    if (note && note->kind < NoteKind::Camera)
        m_text->setFocus();
}

void NotePanel::refresh()
{
    const Notebook& notebook = m_session.notebook();
    const Clock& clock = m_session.match().clock();
    m_hint->setText(
        qs(!notebook.trouble().empty() ? notebook.trouble() + ". Mend it and reload (F5); until then it is left alone."
                : notebook.tool()
                ? fmt::format("Click or drag in a view to place the {}. On a unit, it follows that unit. Esc stops.",
                      nameOf(*notebook.tool()))
                : notebook.notes().empty()
                ? "No notes yet. Each is added at the playhead, and saves by itself beside the recording."
                : "Saved in " + notebook.path().filename().string()));

    // Rows are kept and rewritten, because this can run within a click on one.
    const QSignalBlocker quiet(m_list);
    while (m_list->count() > std::ssize(notebook.notes()))
        delete m_list->takeItem(m_list->count() - 1);
    int current = -1;
    for (int row = 0; const Note& note : notebook.notes()) {
        QListWidgetItem* item = row < m_list->count() ? m_list->item(row) : new QListWidgetItem(m_list);
        item->setIcon(glyphIcon(glyphOf(note.kind), theme().note));
        item->setText(qs(fmt::format("{}   {}{}", clock.format(clock.ticks(note.from)),
            note.text.empty() ? "" : fmt::format("{}: ", nameOf(note.kind)), note.title())));
        current = note == notebook.selected() ? row : current;
        ++row;
    }
    m_list->setCurrentRow(current);
    if (notebook.selected())
        showFields(*notebook.selected());
    m_form->parentWidget()->setVisible(notebook.selected().has_value());
}

void NotePanel::showFields(const Note& note)
{
    const Match& match = m_session.match();
    m_text->setText(qs(note.text));
    m_from->setText(qs(match.clock().format(match.clock().ticks(note.from))));
    m_to->setText(qs(match.clock().format(match.clock().ticks(note.to))));
    m_follows->clear();
    m_follows->addItem("nobody: it stays on its point");
    for (const Unit& unit : match.units)
        m_follows->addItem(qs(unit.label()));
    const UnitIndex followed = unitOf(note.at, match);
    m_follows->setCurrentIndex(followed == kNoUnit ? 0 : static_cast<int>(followed) + 1);

    const auto amount = amountOf(note.kind);
    if (const QSignalBlocker quiet(m_amount); amount) {
        static_cast<QLabel*>(m_form->labelForField(m_amount))->setText(amount->label);
        m_amount->setRange(amount->least, amount->most);
        m_amount->setSingleStep(amount->step);
        m_amount->setSuffix(amount->unit);
        m_amount->setValue(note.*amount->field);
    }
    m_form->setRowVisible(m_to, lasts(note.kind));
    m_form->setRowVisible(m_follows, isDrawing(note.kind));
    m_side->setCurrentIndex(static_cast<int>(note.side));
    m_form->setRowVisible(m_side, isDrawing(note.kind) || note.kind == NoteKind::Caption);
    m_form->setRowVisible(m_amount, amount.has_value());
}

} // namespace sightline
