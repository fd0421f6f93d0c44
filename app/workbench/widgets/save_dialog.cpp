#include "app/workbench/widgets/save_dialog.h"

#include "app/scene/theme.h"

#include <QFileDialog>

namespace sightline {

std::optional<Path> askWhereToSave(QWidget& parent, const QString& title, const Path& folder, const QString& filters)
{
    QFileDialog dialog(parent.window(), title, qs(folder.string()), filters);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    const auto useSuffixOf
        = [&](const QString& filter) { dialog.setDefaultSuffix(filter.section("*.", 1, 1).section(')', 0, 0)); };
    useSuffixOf(filters);
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, useSuffixOf);
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    return dialog.selectedFiles().front().toStdString();
}

} // namespace sightline
