// Gives a test program under Node the variables of its environment.
/* global ENV, Module, process */
Module.preRun = [() => Object.assign(ENV, process.env)];
