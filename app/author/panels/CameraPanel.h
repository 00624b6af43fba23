#pragma once

#include "author/AuthorWorkspace.h"
#include "widgets/Panel.h"

#include <QCheckBox>
#include <QLineEdit>

namespace sf {

/// The free camera, the overlays, going to places, and bookmarks.
class CameraPanel : public Panel {
    Q_OBJECT

public:
    explicit CameraPanel(AuthorWorkspace& author);

private:
    void refresh() override;
    QLayout* makeSwitches();
    QLayout* makePlaceControls();
    void goTo();
    void addBookmark();

    AuthorWorkspace& m_author;
    QCheckBox* m_free = nullptr;
    QCheckBox* m_held = nullptr;
    std::array<QCheckBox*, kOverlayCount> m_overlays{};
    QLineEdit* m_place = new QLineEdit;
    QComboBox* m_bookmarks = makeComboBox("Bookmarks", tr("Bookmarks"));
    QToolButton* m_remove = makeButton("−", tr("Remove this bookmark"));
    QList<Bookmark> m_listed;
};

} // namespace sf
