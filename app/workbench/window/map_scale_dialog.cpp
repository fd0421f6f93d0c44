#include "app/workbench/window/map_scale_dialog.h"

#include "app/scene/theme.h"
#include "core/import/map_files.h"

#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLineEdit>

namespace sightline {

bool askMapScale(QWidget* parent, const Path& map, MapOptions& options)
{
    if (!isGeometryFile(map))
        return true;
    QDialog dialog(parent);
    dialog.setWindowTitle("Place " + qs(map.filename().string()));
    auto* form = new QFormLayout(&dialog);
    const auto number = [&](const char* label, double value, double lowest, const char* suffix = " m") {
        auto* box = new QDoubleSpinBox;
        box->setDecimals(3);
        box->setRange(lowest, 1e7);
        box->setSuffix(suffix);
        box->setValue(value);
        form->addRow(label, box);
        return box;
    };
    const auto* east = number("Origin, east", options.origin.x, -1e7);
    const auto* north = number("Origin, north", options.origin.y, -1e7);
    std::function<void()> takeRest = [] { };
    if (isMeshFile(map)) {
        const auto* scale = number("Length of one unit", options.scale, 0.001);
        auto* zUp = new QCheckBox("Z is up, not Y");
        auto* words = new QLineEdit("tree, bush");
        form->addRow("", zUp);
        form->addRow("Foliage is named", words);
        takeRest = [=, &options] {
            options.scale = scale->value();
            options.up = zUp->isChecked() ? UpAxis::Z : UpAxis::Y;
            options.foliageWords = split(words->text().toStdString(), ", ;");
        };
    } else if (isPlainPicture(map)) {
        const auto* cell = number("Between samples", options.cell.value_or(1), 0.001);
        const auto* low = number("Height at black", 0, -1e7);
        const auto* high = number("Height at white", 100, -1e7);
        auto* flip = new QCheckBox("The first row is the southern one");
        form->addRow("", flip);
        takeRest = [=, &options] {
            options.cell = cell->value();
            options.heights = {low->value(), high->value()};
            options.flip = flip->isChecked();
        };
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    if (dialog.exec() != QDialog::Accepted)
        return false;
    options.origin = {east->value(), north->value(), 0};
    takeRest();
    return true;
}

} // namespace sightline
