crumple_add_layer(collision
    SOURCES box_forest.cpp box_pair.cpp box_tree.cpp clipping.cpp convex.cpp feature.cpp gjk.cpp height_field.cpp hull.cpp manifold.cpp
            mesh.cpp morton_order.cpp penetration.cpp placed.cpp plan_grid.cpp polyhedron_pair.cpp quickhull.cpp reduction.cpp
            rays/sieve.cpp rays/waves.cpp round_pair.cpp separating_axes.cpp shape_cast.cpp simplex.cpp
    USES core
    PRIVATE crumple_highway)
crumple_inline_freely(crumple_collision)
