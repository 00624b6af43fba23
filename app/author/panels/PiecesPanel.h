#pragma once

#include "author/AuthorWorkspace.h"
#include "author/panels/PieceTree.h"
#include "widgets/Panel.h"

#include <QLineEdit>
#include <QTreeView>

namespace sf {

/// The regions against their budgets, and their pieces, to search, sort and select.
class PiecesPanel : public Panel {
    Q_OBJECT

public:
    explicit PiecesPanel(AuthorWorkspace& author);

private:
    void refresh() override;
    void list();
    void fitStateColumn();
    void showSelection();
    void visit(const QModelIndex& index);

    AuthorWorkspace& m_author;
    PieceTree* m_model = new PieceTree(m_author.runtime(), this);
    QLineEdit* m_search = new QLineEdit;
    QLabel* m_count = new QLabel;
    QTreeView* m_tree = new QTreeView;
    bool m_following = false; ///< The tree is being made to show the selection.
};

} // namespace sf
