use std::rc::Rc;
#[test]
fn smoke() {
    let vm = super::Vm::new(Rc::new(()));
    vm.lua().scope(|lua| {
        let f = lua.load(b"local s='' for k in pairs{1,2,b=1,a=2} do s=s..k end return s", "@a.lua", None).unwrap();
        assert_eq!(f.call(()).unwrap().as_str(), Some("12ab"));
    });
}
