#include "app/workbench/window/map_scale_dialog.h"

#include "app/scene/theme.h"
#include "app/workbench/widgets/labels.h"
#include "app/workbench/window/level_preview.h"
#include "core/data/import/map_files.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QTimer>

namespace sightline {
namespace {

/// The fields that one kind of map file needs. Each edit restarts `edited`.
class PlacementForm : public QFormLayout {
public:
    PlacementForm(const Path& map, const MapOptions& given, QTimer& edited)
        : m_options(given)
        , m_edited(edited)
    {
        addNumber("Origin, east", m_options.origin.x, -1e7);
        addNumber("Origin, north", m_options.origin.y, -1e7);
        if (isMeshFile(map)) {
            addExporter();
            addNumber("Length of one unit", m_options.scale.emplace(given.scale.value_or(0)), 0)
                ->setSpecialValueText("as exported");
            addSwitch("Z is up, not Y", m_options.up == UpAxis::Z,
                [this](bool on) { m_options.up = on ? UpAxis::Z : UpAxis::Y; });
            addWords("Foliage is named", m_options.foliageWords, "tree, bush");
            addWords("Leave out", m_options.leftOutWords, "");
        } else if (isPlainPicture(map)) {
            addExporter();
            addNumber("Between samples", m_options.cell.emplace(given.cell.value_or(1)), 0.001);
            auto& [low, high] = m_options.heights.emplace(given.heights.value_or(std::array{0.0, 100.0}));
            addNumber("Height at black", low, -1e7);
            addNumber("Height at white", high, -1e7);
            addSwitch("The first row is the southern one", m_options.flip, [this](bool on) { m_options.flip = on; });
            if (hasExtension(map, kRawExtensions))
                addSwitch("Big-endian", m_options.byteOrder == ByteOrder::Big,
                    [this](bool on) { m_options.byteOrder = on ? ByteOrder::Big : ByteOrder::Little; });
        }
    }

    MapOptions options() const
    {
        MapOptions options = m_options;
        options.scale = options.scale == 0 ? std::nullopt : options.scale;
        return options;
    }

private:
    QDoubleSpinBox* addNumber(const char* label, double& value, double lowest)
    {
        auto* box = new QDoubleSpinBox;
        box->setObjectName(label);
        box->setDecimals(3);
        box->setRange(lowest, 1e7);
        box->setSuffix(" m");
        box->setValue(value);
        addRow(label, box);
        connect(box, &QDoubleSpinBox::valueChanged, this, [this, &value](double typed) {
            value = typed;
            m_edited.start();
        });
        return box;
    }

    void addSwitch(const char* label, bool on, const std::function<void(bool)>& take)
    {
        auto* box = new QCheckBox(label);
        box->setChecked(on);
        addRow(box);
        connect(box, &QCheckBox::toggled, this, [this, take](bool checked) {
            take(checked);
            m_edited.start();
        });
    }

    void addExporter()
    {
        auto* box = new QComboBox;
        box->addItem("the match's engine");
        for (const char* name : namesOf(MapAxes{}))
            box->addItem(name);
        box->setCurrentIndex(m_options.axes ? static_cast<int>(*m_options.axes) + 1 : 0);
        addRow("Exported by", box);
        connect(box, &QComboBox::currentIndexChanged, this, [this](int index) {
            m_options.axes = index > 0 ? std::optional(static_cast<MapAxes>(index - 1)) : std::nullopt;
            m_edited.start();
        });
    }

    void addWords(const char* label, std::vector<std::string>& list, const char* usual)
    {
        auto* words = new QLineEdit;
        addRow(label, words);
        connect(words, &QLineEdit::textChanged, this, [this, &list](const QString& text) {
            list = split(text.toStdString(), ", ;");
            m_edited.start();
        });
        words->setText(list.empty() ? usual : qs(fmt::to_string(fmt::join(list, ", "))));
    }

    MapOptions m_options;
    QTimer& m_edited;
};

} // namespace

bool askMapScale(QWidget* parent, const Path& map, const Source& recording, MapOptions& options)
{
    if (!isGeometryFile(map))
        return true;
    QTimer edited;
    edited.setSingleShot(true);
    edited.setInterval(200);
    QDialog dialog(parent);
    dialog.setWindowTitle("Place " + qs(map.filename().string()));
    auto* form = new PlacementForm(map, options, edited);
    auto* preview = new LevelPreview(map, recording);
    QLabel* words = plainLabel("level");
    words->setAlignment(Qt::AlignTop);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* grid = new QGridLayout(&dialog);
    grid->setSpacing(12);
    grid->addLayout(form, 0, 0);
    grid->addWidget(words, 1, 0);
    grid->addWidget(preview, 0, 1, 2, 1);
    grid->addWidget(buttons, 2, 0, 1, 2);
    grid->setRowStretch(1, 1);
    grid->setColumnStretch(1, 1);

    QObject::connect(&edited, &QTimer::timeout, preview, [=] { preview->place(form->options()); });
    QObject::connect(preview, &LevelPreview::described, &dialog, [=](const QString& text, bool loads) {
        words->setText(unbroken(text));
        buttons->button(QDialogButtonBox::Ok)->setEnabled(loads);
    });
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    edited.stop();
    preview->place(form->options());
    if (dialog.exec() != QDialog::Accepted)
        return false;
    options = form->options();
    return true;
}

} // namespace sightline
