// The built-in models that have files of their own.
#pragma once

#include <crumple/model.hpp>

namespace crumple::assets {

/// A sedan without wheels, in the chassis frame: the ground is at y = -0.8 and the axles are at z = ±1.3.
Model car_body_model();

/// A right-hand wheel of radius 1: the axle is along X and the spokes are towards -X.
Model wheel_model();

/// Those of the vessel presets, with the bow towards +Z.
Model motorboat_model();
Model ship_model();
Model submarine_model();
Model sailboat_model();
Model balloon_model();

} // namespace crumple::assets
