#pragma once

#include "author/EditSession.h"

#include <QTreeWidget>

namespace sf {

/// Every key of the selection, and of the prefab and the dialogue that it names, to change, add to
/// and take away. With nothing selected it has the world's own.
class KeyTree : public QTreeWidget {
    Q_OBJECT

public:
    explicit KeyTree(EditSession& session);

    /// Shows the document as it now is, unless a value is being typed.
    void follow();

    /// What may be chosen for a row's value.
    QStringList choicesFor(const QModelIndex& index) const;
    /// Makes a step of what was typed for a row.
    void type(const QModelIndex& index, const QString& text);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    /// A table that is shown. A change goes to all of its entries.
    struct Section {
        std::vector<Entry> entries;
        Value value;
        QString title;
    };

    std::vector<Section> wantedSections() const;
    void fill(QTreeWidgetItem* parent, int section, const Value& value, const KeyPath& path);
    QModelIndex indexOf(const QVariant& identity) const;
    QTreeWidgetItem* addRow(QTreeWidgetItem* parent, int section, const KeyPath& path,
                            const QString& name);
    const Section& sectionOf(const QModelIndex& index) const;
    void set(const Section& section, const KeyPath& path, const Value& value);
    void activate(const QModelIndex& index);
    void offerKeys(const QModelIndex& index);
    void add(const Section& section, KeyPath path, const KeyGuide::Key& key);
    Value startOf(const Section& section, const KeyPath& path, Value start) const;
    void takeAway(const QModelIndex& index);
    QStringList namesFor(const std::string& choice) const;

    EditSession& m_session;
    std::vector<Section> m_sections;
    std::map<QString, bool> m_opened; ///< As the author left them, by kind and path.
};

} // namespace sf
