//! Elements from TMJ, TSJ and TJ, in today's layout and that of Tiled before 1.2.

use super::element::{Element, Maker, whole};
use crate::json::{Scan, Scanner, Token};

struct Parser<'a, 'm> {
    scanner: Scanner<'a>,
    maker: &'m mut Maker,
}

/// Fails with a line and a message. The root is called `kind` unless it says what it is.
pub(super) fn parse(text: &str, kind: &str, maker: &mut Maker) -> Result<Element, (u32, String)> {
    let mut parser = Parser { scanner: Scanner::new(text), maker };
    let root = parser.scanner.token().and_then(|token| parser.element(kind, token));
    let root = root.and_then(|root| parser.scanner.expect_end().map(|()| root));
    let mut root = root.map_err(|message| (parser.scanner.line(), message.into()))?;
    root.name = root.take("type").unwrap_or(root.name);
    Ok(root)
}

fn scalar(token: &Token) -> Option<String> {
    match token {
        Token::Bool(value) => Some(value.to_string()),
        Token::Number(_, written) => Some((*written).into()),
        Token::Text(text) => Some(text.to_string()),
        _ => None,
    }
}

impl Parser<'_, '_> {
    fn make(&mut self, name: &str) -> Scan<Element> {
        Ok(self.maker.make(name, self.scanner.line())?)
    }

    fn element(&mut self, name: &str, token: Token) -> Scan<Element> {
        let Token::Object = token else { return Err(format!("{name}: expected an object, found {token}").into()) };
        let mut element = self.make(name)?;
        while let Some(key) = self.scanner.next_key()? {
            let token = self.scanner.token()?;
            self.field(&mut element, &key, token)?;
        }
        self.reshape(&mut element)?;
        Ok(element)
    }

    fn list(&mut self, name: &str) -> Scan<Vec<Element>> {
        let mut items = Vec::new();
        while let Some(token) = self.scanner.next_item()? {
            items.push(self.element(name, token)?);
        }
        Ok(items)
    }

    fn wrap(&mut self, parent: &mut Element, name: &str, children: Vec<Element>) -> Scan {
        parent.children.push(Element { children, ..self.make(name)? });
        Ok(())
    }

    fn field(&mut self, element: &mut Element, key: &str, token: Token) -> Scan {
        match (key, token) {
            (_, Token::Null) => {}
            ("value", token) if element.name == "property" => self.value(element, token)?,
            ("data", Token::Text(text)) => element.text = text.into(),
            ("data", Token::List) => {
                while let Some(token) = self.scanner.next_item()? {
                    let gid = scalar(&token).ok_or_else(|| format!("data: expected a tile's number, found {token}"))?;
                    element.text.extend([&gid, ","]);
                }
            }
            ("useAs" | "wangid", Token::List) => {
                let mut items = String::new();
                while let Some(token) = self.scanner.next_item()? {
                    items.extend([&scalar(&token).unwrap_or_default(), ","]);
                    self.scanner.skip(token)?;
                }
                element.set(key, items);
            }
            ("wangsets", Token::List) => {
                let sets = self.list("wangset")?;
                self.wrap(element, key, sets)?;
            }
            ("colors", Token::List) if element.name == "wangset" => element.children.extend(self.list("wangcolor")?),
            ("members", Token::List) if element.name == "propertyType" => {
                element.children.extend(self.list("property")?)
            }
            ("layers" | "tilesets" | "objects" | "chunks" | "tiles" | "propertyTypes" | "wangtiles", Token::List) => {
                element.children.extend(self.list(&key[..key.len() - 1])?);
            }
            ("animation" | "polygon" | "polyline" | "properties", Token::List) => {
                let item = match key {
                    "animation" => "frame",
                    "properties" => "property",
                    _ => "vertex",
                };
                let items = self.list(item)?;
                self.wrap(element, key, items)?;
            }
            ("properties", Token::Object) => self.members(element)?,
            ("tiles" | "tileproperties", Token::Object) => {
                while let Some(id) = self.scanner.next_key()? {
                    let (token, mut tile) = (self.scanner.token()?, self.make("tile")?);
                    match key {
                        "tiles" => tile = self.element("tile", token)?,
                        _ => self.field(&mut tile, "properties", token)?,
                    }
                    tile.set("id", id);
                    element.children.push(tile);
                }
            }
            ("tileoffset" | "objectgroup" | "text" | "tileset" | "object", token @ Token::Object) => {
                element.children.push(self.element(key, token)?);
            }
            ("ellipse" | "point" | "capsule", Token::Bool(true)) => self.wrap(element, key, Vec::new())?,
            ("layers" | "tilesets" | "objects" | "chunks" | "tiles" | "data" | "properties", token) => {
                return Err(format!("{key}: expected a list, found {token}").into());
            }
            (_, token) => match scalar(&token) {
                Some(value) => element.set(key, value),
                None => self.scanner.skip(token)?,
            },
        }
        Ok(())
    }

    /// The rest of an object whose keys are the names of properties.
    fn members(&mut self, holder: &mut Element) -> Scan {
        let mut members = Vec::new();
        while let Some(name) = self.scanner.next_key()? {
            let (token, mut member) = (self.scanner.token()?, self.make("property")?);
            member.set("name", name);
            self.value(&mut member, token)?;
            members.push(member);
        }
        self.wrap(holder, "properties", members)
    }

    /// A property's value, with the type that it has if none is stated.
    fn value(&mut self, property: &mut Element, token: Token) -> Scan {
        let implied = match &token {
            Token::Object => self.members(property).map(|()| "class")?,
            Token::List => {
                property
                    .children
                    .extend(self.list("property")?.into_iter().map(|item| Element { name: "item".into(), ..item }));
                "list"
            }
            Token::Bool(_) => "bool",
            Token::Number(_, written) if whole(written).is_some() => "int",
            Token::Number(..) => "float",
            Token::Text(_) | Token::Null => "string",
        };
        property.set("impliedtype", implied);
        property.set("value", scalar(&token).unwrap_or_default());
        Ok(())
    }

    /// Moves into child elements what XML keeps there.
    fn reshape(&mut self, element: &mut Element) -> Scan {
        if let Some(source) = element.take("image") {
            let mut image = self.maker.make("image", element.line)?;
            image.set("source", source);
            image.set("width", element.take("imagewidth").unwrap_or_default());
            image.set("height", element.take("imageheight").unwrap_or_default());
            image.set("trans", element.take("transparentcolor").unwrap_or_default());
            element.children.push(image);
        }
        match element.name.as_str() {
            "text" => element.text = element.take("text").unwrap_or_default(),
            "layer" => match element.take("type").filter(|kind| kind != "tilelayer") {
                Some(kind) => element.name = kind,
                None => {
                    let mut data = self.maker.make("data", element.line)?;
                    data.text = std::mem::take(&mut element.text);
                    data.children = element.children.extract_if(.., |child| child.name == "chunk").collect();
                    for key in ["encoding", "compression"] {
                        data.set(key, element.take(key).unwrap_or_default());
                    }
                    element.children.push(data);
                }
            },
            _ => {}
        }
        Ok(())
    }
}
