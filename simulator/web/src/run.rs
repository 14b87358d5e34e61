//! The app from one start onwards, with every step recorded and measured.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use self_cell::{MutBorrow, self_cell};
use tumblebox_app::App;
use tumblebox_notebook::{Recording, Setup, Step, Tables};

use crate::data::Folder;
use crate::problem::{Outcome, Problem};

self_cell! {
    /// An app together with the arena that it borrows.
    struct Machine {
        owner: MutBorrow<Vec<u8>>,
        #[covariant]
        dependent: App,
    }
}

pub struct Run {
    machine: Machine,
    recording: Recording,
    tables: Tables,
}

impl Run {
    pub fn start(setup: Setup, folder: &mut Folder) -> Outcome<Self> {
        let mut arena = Vec::new();
        arena.try_reserve_exact(setup.memory).map_err(|_| {
            let bytes = setup.memory;
            Problem::new(format_args!(
                "it needs {bytes} bytes, which this browser cannot spare"
            ))
        })?;
        arena.resize(setup.memory, 0);
        let mut run = Self {
            machine: Machine::new(MutBorrow::new(arena), |it| setup.start(it.borrow_mut())),
            recording: Recording::new(setup),
            tables: folder.tables_for(&setup),
        };
        run.measure(folder);
        Ok(run)
    }

    pub fn app(&self) -> &App<'_> {
        self.machine.borrow_dependent()
    }

    pub fn setup(&self) -> Setup {
        self.recording.setup()
    }

    pub fn take(&mut self, step: &Step, folder: &mut Folder) -> Outcome {
        self.recording.record(self.machine.borrow_dependent(), step);
        self.machine.with_dependent_mut(|_, app| step.apply(app))?;
        self.measure(folder);
        Ok(())
    }

    /// Whether the recording has reached its size limit, and takes no more steps.
    pub fn is_recording_full(&self) -> bool {
        self.recording.is_finished()
    }

    /// The file of the recording so far.
    pub fn recording(&self) -> Outcome<String> {
        // Finishing a copy lets this one go on.
        let mut copy = Recording::read(self.recording.to_string().as_bytes())?;
        copy.finish(self.app());
        Ok(copy.to_string())
    }

    fn measure(&mut self, folder: &mut Folder) {
        let app = self.machine.borrow_dependent();
        (self.tables).observe(app, &mut |name, text| folder.append(name, text));
    }
}
