#pragma once

#include <QHash>
#include <QList>
#include <QVector3D>

#include <memory>
#include <span>
#include <vector>

class QQuick3DGeometry;
class QQuick3DInstancing;
class QQuick3DMaterial;
class QQuick3DModel;
class QQuick3DObject;

namespace sf {

/// The Quick3D models of one pass. A model keeps its mesh from frame to frame, so only what has
/// come, gone or changed costs anything. The pool grows to the longest list it has been given.
class ModelPool {
public:
    struct Item {
        QQuick3DGeometry* mesh = nullptr;
        QQuick3DInstancing* instances = nullptr;
        QQuick3DMaterial* material = nullptr;

        QVector3D position;
        bool sharesMesh =
            false; ///< With others in the list, from which its material tells it apart.
    };

    explicit ModelPool(QQuick3DObject& scene);
    ~ModelPool();

    void assign(std::span<const Item> items);

    /// The models of the last `assign`, in the order of its items.
    const QList<QQuick3DObject*>& inUse() const { return m_inUse; }
    int size() const { return static_cast<int>(m_models.size()); }

private:
    using Key = std::pair<const QQuick3DGeometry*, const void*>;

    struct Pooled {
        std::unique_ptr<QQuick3DModel> model;
        Item item;
        bool taken = false;
    };

    static Key keyOf(const Item& item);
    static QQuick3DObject* apply(Pooled& pooled, const Item& item);

    QQuick3DObject& m_scene;
    std::vector<Pooled> m_models;
    QHash<Key, std::size_t> m_modelOf;
    std::vector<const Item*> m_newcomers;
    QList<QQuick3DObject*> m_inUse;
};

} // namespace sf
