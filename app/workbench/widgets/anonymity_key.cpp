#include "app/workbench/widgets/anonymity_key.h"

#include "app/scene/theme.h"
#include "core/tools/evidence/anonymise.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace sightline {

void showAnonymityKey(const Match& named, QWidget* parent)
{
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Which is which");
    auto* table = new QTreeWidget;
    table->setRootIsDecorated(false);
    table->setAlternatingRowColors(true);
    table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table->setHeaderLabels({"in the file", "its id there", "is really", "its real id"});
    for (const auto& row : anonymityKey(named))
        table->addTopLevelItem(new QTreeWidgetItem({qs(row[0]), qs(row[1]), qs(row[2]), qs(row[3])}));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::close);

    auto* column = new QVBoxLayout(dialog);
    column->addWidget(new QLabel("This key is for you alone. The file does not hold it."));
    column->addWidget(table, 1);
    column->addWidget(buttons);
    dialog->resize(520, 360);
    dialog->show();
}

} // namespace sightline
