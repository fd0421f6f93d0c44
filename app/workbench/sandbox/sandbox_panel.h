#pragma once

#include "app/workbench/session/session.h"

#include <QScrollArea>

class QComboBox;
class QDoubleSpinBox;
class QGridLayout;
class QMenu;
class QPushButton;

namespace sightline {

/// Adds, changes and deletes things, and keeps the edits. It does by keyboard all that dragging does in the views.
class SandboxPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit SandboxPanel(Session& session);

    /// As a map log, in the background.
    void saveEdits(const Path& path);

Q_SIGNALS:
    void saved(const QString& message);

protected:
    bool eventFilter(QObject* field, QEvent* event) override;

private:
    enum Field : std::uint8_t { East, North, Turn, Turret, Width, Height, ViewRange, Camo, FieldCount };

    void addFields(QGridLayout& grid);
    void listAdditions(QMenu& menu);
    void listThings();
    void showChange();
    void applyField(Field field);

    Session& m_session;
    QComboBox* m_thing;
    QPushButton* m_delete;
    std::array<QDoubleSpinBox*, FieldCount> m_fields{};
    std::vector<Thing> m_things;
    int m_gesture = 0;
};

} // namespace sightline
