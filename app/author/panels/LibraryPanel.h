#pragma once

#include "author/AuthorWorkspace.h"
#include "widgets/Panel.h"

namespace sf {

/// What can be placed, as pictures to search, click and drag into the view.
class LibraryPanel : public Panel {
    Q_OBJECT

public:
    explicit LibraryPanel(AuthorWorkspace& author);

private:
    void refresh() override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    std::optional<int> currentRow() const;
    void followCurrent();
    void take();
    void drag();
    void offerMore(QPoint at);

    EditSession& m_session;
    Library& m_library;
    QSortFilterProxyModel* m_found = new QSortFilterProxyModel(this);
    QLineEdit* m_search = new QLineEdit;
    QListView* m_list = new QListView;
    QLabel* m_kit = makeCaption("Kit");
    QDoubleSpinBox* m_scale = new QDoubleSpinBox;
    std::optional<QPoint> m_pressedAt;
};

} // namespace sf
