#include "viewport/ModelPool.h"

#include <QtQuick3D/private/qquick3dmodel_p.h>

namespace sf {

ModelPool::ModelPool(QQuick3DObject& scene) : m_scene(scene) {}

ModelPool::~ModelPool() = default;

void ModelPool::assign(std::span<const Item> items)
{
    m_inUse.resize(std::ssize(items));
    m_newcomers.clear();
    for (const Item& item : items) {
        const auto found = m_modelOf.constFind(keyOf(item));
        if (found == m_modelOf.cend())
            m_newcomers.push_back(&item);
        else
            m_inUse[&item - items.data()] = apply(m_models[*found], item);
    }

    std::size_t spare = 0;
    for (const Item* item : m_newcomers) {
        while (spare < m_models.size() && m_models[spare].taken)
            ++spare;
        if (spare == m_models.size()) {
            m_models.push_back({std::make_unique<QQuick3DModel>()});
            m_models.back().model->setParentItem(&m_scene);
        }
        Pooled& pooled = m_models[spare];
        m_modelOf.remove(keyOf(pooled.item));
        m_modelOf.insert(keyOf(*item), spare);
        m_inUse[item - items.data()] = apply(pooled, *item);
    }

    for (Pooled& pooled : m_models)
        pooled.model->setVisible(std::exchange(pooled.taken, false));
}

ModelPool::Key ModelPool::keyOf(const Item& item)
{
    return item.sharesMesh ? Key(item.mesh, item.material) : Key(item.mesh, item.instances);
}

QQuick3DObject* ModelPool::apply(Pooled& pooled, const Item& item)
{
    assert(!pooled.taken);
    // The setters ignore a value that they already have.
    QQuick3DModel& model = *pooled.model;
    model.setGeometry(item.mesh);
    model.setInstancing(item.instances);
    model.setPosition(item.position);

    if (item.material != pooled.item.material) {
        QQmlListProperty<QQuick3DMaterial> materials = model.materials();
        materials.clear(&materials);
        materials.append(&materials, item.material);
    }
    pooled.item = item;
    pooled.taken = true;
    return &model;
}

} // namespace sf
