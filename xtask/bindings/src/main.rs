//! `bindings MODULE FOLDER` writes the script and the types through which the page calls a WebAssembly module.

fn main() -> anyhow::Result<()> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else { anyhow::bail!("expected MODULE FOLDER") };
    let mut bindings = wasm_bindgen_cli_support::Bindgen::new();
    bindings.input_path(module).web(true)?.typescript(true).remove_name_section(true).generate(folder)
}
