//! What std-lua's hot reload needs from the host.

use mlua::BString;

use crate::Host;
use crate::declare::{Refusal, Reply};
use crate::reload::{Comparison, Internals, Split};

natives!(
    /// The statements, top-level locals and functions of a script that LuaJIT has accepted, and its code as
    /// one function per statement. Or nil, and the line that could not be read.
    fn split(_host: &mut Host, source: BString) -> Reply<Result<Split, String>> {
        Ok(Split::new(&source))
    }

    /// Which statements, locals and functions of a script live on in its edited text.
    fn compare(_host: &mut Host, old: BString, new: BString) -> Reply<Comparison> {
        Comparison::new(&old, &new).map_err(Refusal)
    }

    /// The functions that reach inside LuaJIT.
    fn internals(_host: &mut Host) -> Reply<Internals> {
        Ok(Internals)
    }
);
