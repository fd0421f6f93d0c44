#include "app/workbench/window/key_card.h"

#include "app/scene/theme.h"
#include "app/workbench/widgets/labels.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QMenu>
#include <QMenuBar>
#include <QScrollArea>

namespace sightline {
namespace {

using KeyRows = QList<std::pair<QString, QString>>;

QString keyTable(const QString& title, const KeyRows& rows)
{
    QString html = "<tr><td colspan='2' style='padding:10px 0 3px 0'><b>" + title + "</b></td></tr>";
    for (const auto& [keys, meaning] : rows) {
        html += QString("<tr><td style='color:%1; padding-right:14px; white-space:nowrap'>%2</td><td "
                        "style='white-space:nowrap'>%3</td></tr>")
                    .arg(theme().claim.name(), keys.toHtmlEscaped(), meaning);
    }
    return html;
}

QString menuKeys(const QAction& menu)
{
    KeyRows rows;
    for (const QAction* action : menu.menu()->actions()) {
        if (!action->shortcut().isEmpty())
            rows.emplace_back(action->shortcut().toString(QKeySequence::NativeText), action->iconText().remove(u'…'));
    }
    return rows.isEmpty() ? QString() : keyTable(menu.iconText(), rows);
}

} // namespace

QDialog* makeKeyCard(QMenuBar& menus)
{
    std::array<QString, 3> columns;
    columns.back() = keyTable("3D view and map",
                         {{"Click", "Make it the target"}, {"Right-click", "Make it the observer"},
                             {"Drag, arrows", "Orbit; pan the map"}, {"Right-drag, W A S D", "Pan"},
                             {"Wheel, + −", "Zoom"}, {"Drag in the sandbox", "Move it; with Shift, turn its turret"}})
        + keyTable("Timeline",
            {{"Up, Down", "Move among the lanes"}, {"Enter", "Select it, or open it"},
                {"Left, Right", "One tick; with Shift, a second"}, {"Home, End", "Start, end"},
                {"Ctrl+wheel, + −", "Zoom"}, {"Right-drag", "Pan"}, {"Shift+drag", "Loop a range"}})
        + keyTable("Ray matrix", {{"Click, arrows", "Put a ray in focus"}});

    for (const QAction* menu : menus.actions())
        *std::ranges::min_element(columns, {}, [](const QString& html) { return html.count("<tr>"); })
            += menuKeys(*menu);

    auto* dialog = new QDialog(menus.window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Keys");
    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    grid->setHorizontalSpacing(30);
    grid->setContentsMargins(20, 6, 20, 14);
    for (int column = 0; column < 3; ++column)
        grid->addWidget(new QLabel("<table cellspacing='0' cellpadding='1'>" + columns[column] + "</table>"), 0, column,
            Qt::AlignTop);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    auto* scroll = new QScrollArea;
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setWidget(page);
    auto* rows = new QVBoxLayout(dialog);
    rows->addWidget(scroll);
    rows->addWidget(buttons);
    dialog->resize(fittedToScreen(*dialog, page->sizeHint() + QSize(50, 70)));
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::close);
    return dialog;
}

} // namespace sightline
