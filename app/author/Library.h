#pragma once

#include "author/EditSession.h"

#include <QAbstractListModel>
#include <QPixmap>

namespace sf {

/// All that can be placed: the world's prefabs, the models in its folder, and the island's prefabs.
/// Thumbnails are made on another thread, when a view first asks for them.
class Library : public QAbstractListModel {
    Q_OBJECT

public:
    /// Its name with its folder or its origin, to search in.
    static constexpr int kSearchRole = Qt::UserRole;

    /// `session` must outlive it.
    explicit Library(EditSession& session);

    /// Looks again at the world's folder.
    void rescan();
    /// With that, or with thumbnails.
    bool busy() const { return m_scanning || m_drawing; }

    Stamp stampOf(int row) const;
    /// The folder of its model, from the world's. Empty if it has none of the world's own.
    QString kitOf(int row) const;
    double scaleOfKit(const QString& folder) const
    {
        return m_kits[folder.toStdString()]["scale"].numberOr(1);
    }

    /// Copies a model into the world's folder if need be, and places it where `pointer` points.
    void drop(const QString& file, const Pointer& pointer);

    int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_items.size());
    }
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override
    {
        return QAbstractListModel::flags(index) |
               (index.isValid() ? Qt::ItemIsDragEnabled : Qt::NoItemFlags);
    }

private:
    struct Item {
        QString key; ///< The same before and after a model is given its prefab.
        QString name;
        QString model;         ///< From the world's folder.
        WorldPtr world;        ///< That has its prefab. Null for a model that has none yet.
        bool borrowed = false; ///< It is the island's.
        Seed version = 0;      ///< Of its look.
    };

    struct Look {
        Seed version = 0;
        MeshPtr mesh;
        QImage picture;
        QString error;
    };

    void list();
    std::vector<Item> itemsOfTheWorld() const;
    void want(const Item& item) const;
    void take(Look look);
    QString folder() const { return QFileInfo(m_session.files().latest().address.file()).path(); }
    std::string nameFor(const QString& model) const;

    EditSession& m_session;

    std::vector<Item> m_items;
    QStringList m_models;
    Value m_kits;
    WorldPtr m_island;
    bool m_scanning = false;
    mutable std::map<QString, Look> m_looks;
    mutable std::deque<Item> m_wanted;
    mutable bool m_drawing = false;
    mutable TaskQueue m_tasks;
};

} // namespace sf
