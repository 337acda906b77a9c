//! Whether tables give the right answers, on fixed cases, real files and hostile ones.

mod corpus;
mod hostile;
mod links;
mod saved_files;
mod usage;
