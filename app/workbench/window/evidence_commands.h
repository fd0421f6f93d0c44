#pragma once

#include "app/workbench/session/playback.h"
#include "core/tools/evidence/anonymise.h"

class QMenu;

namespace sightline {

/// The Evidence menu: what an analyst hands to somebody else.
class EvidenceCommands : public QObject {
    Q_OBJECT

public:
    enum class Kind { Report, Slice, Pin };

    /// `view` is what a copied picture shows.
    EvidenceCommands(Session& session, const Playback& playback, QWidget& view, QMenu& menu);

    /// In the background. A slice is of the loop if there is one, and otherwise round the check on screen.
    void save(Kind kind, const Path& path);

Q_SIGNALS:
    void done(const QString& message);

private:
    void askAndSave(Kind kind);
    void copyPicture();
    void makeClip();
    Privacy privacy() const;

    Session& m_session;
    const Playback& m_playback;
    QWidget& m_view;
    QAction* m_anonymise = nullptr;
    QAction* m_keepText = nullptr;
};

} // namespace sightline
