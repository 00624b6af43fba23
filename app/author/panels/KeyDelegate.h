#pragma once

#include "author/panels/KeyTree.h"

#include <QComboBox>
#include <QLineEdit>
#include <QStyledItemDelegate>

namespace sf {

/// Edits a value in a line, or in a list of its choices, and gives the text to the tree.
class KeyDelegate final : public QStyledItemDelegate {
public:
    explicit KeyDelegate(KeyTree& tree) : QStyledItemDelegate(&tree), m_tree(tree) {}

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem&,
                          const QModelIndex& index) const override
    {
        if (index.column() == 0)
            return nullptr;
        const QStringList choices = m_tree.choicesFor(index);
        if (choices.isEmpty())
            return new QLineEdit(parent);
        auto* box = new QComboBox(parent);
        box->setEditable(true);
        box->setInsertPolicy(QComboBox::NoInsert);
        box->addItems(choices);
        connect(box, &QComboBox::activated, this, [self = const_cast<KeyDelegate*>(this), box] {
            emit self->commitData(box);
            emit self->closeEditor(box);
        });
        return box;
    }

    void setEditorData(QWidget* editor, const QModelIndex& index) const override
    {
        lineOf(editor)->setText(index.data().toString());
        lineOf(editor)->selectAll();
    }

    void setModelData(QWidget* editor, QAbstractItemModel*, const QModelIndex& index) const override
    {
        if (lineOf(editor)->text() != index.data().toString())
            m_tree.type(index, lineOf(editor)->text());
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return QStyledItemDelegate::sizeHint(option, index)
            .expandedTo({0, option.fontMetrics.height() + 5});
    }

private:
    static QLineEdit* lineOf(QWidget* editor)
    {
        auto* box = qobject_cast<QComboBox*>(editor);
        return box ? box->lineEdit() : static_cast<QLineEdit*>(editor);
    }

    KeyTree& m_tree;
};

} // namespace sf
