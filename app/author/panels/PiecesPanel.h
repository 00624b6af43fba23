#pragma once

#include "author/AuthorWorkspace.h"
#include "widgets/Panel.h"

class QLabel;
class QLineEdit;
class QTreeView;

namespace sf {

class PieceTree;

/// The regions against their budgets, and their pieces, to search, sort and select.
class PiecesPanel : public Panel {
    Q_OBJECT

public:
    explicit PiecesPanel(AuthorWorkspace& author);

protected:
    void refresh() override;

private:
    void list();
    void fitStateColumn();
    void showSelection();
    void visit(const QModelIndex& index);

    AuthorWorkspace& m_author;
    PieceTree* m_model;
    QLineEdit* m_search;
    QLabel* m_count;
    QTreeView* m_tree;
    bool m_following = false; ///< The tree is being made to show the selection.
};

} // namespace sf
